<annotation version="1">
  <picture>stairs-clinic/images/048.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>11</pitch><hfov>63</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.500</x><y>0.920</y></goal_position>
  <dest><simple>The landing before the stairs.</simple><complex/></dest>
  <left><simple>A railing.</simple><complex/></left>
  <right><simple>A wall.</simple><complex/></right>
  <path><simple>It ends short of the stairs.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
