<annotation version="1">
  <picture>corners-sf/images/07.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>26.8</pitch><hfov>63</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.800</x><y>0.250</y></goal_position>
  <dest><simple>The sunlit footway.</simple><complex/></dest>
  <left><simple>A raised flower bed.</simple><complex/></left>
  <right><simple>More footway.</simple><complex/></right>
  <path><simple>Slabs crossed by shadows.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
