<annotation version="1">
  <picture>corners-sf/images/08.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>23.4</pitch><hfov>63</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.120</x><y>0.330</y></goal_position>
  <dest><simple>The sunlit footway.</simple><complex/></dest>
  <left><simple>More footway.</simple><complex/></left>
  <right><simple>A red alarm post.</simple><complex/></right>
  <path><simple>Slabs in sun and shadow.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
