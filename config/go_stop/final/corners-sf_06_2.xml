<annotation version="1">
  <picture>corners-sf/images/06.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>29.7</pitch><hfov>63</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.150</x><y>0.200</y></goal_position>
  <dest><simple>The sunlit footway.</simple><complex/></dest>
  <left><simple>More footway.</simple><complex/></left>
  <right><simple>A raised flower bed.</simple><complex/></right>
  <path><simple>Slabs in deep shadow.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
