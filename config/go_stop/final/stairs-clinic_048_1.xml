<annotation version="1">
  <picture>stairs-clinic/images/048.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>11</pitch><hfov>63</hfov></camera>
  <subject>stairs up</subject>
  <goal_position><x>0.520</x><y>0.500</y></goal_position>
  <dest><simple>A flight of stairs.</simple><complex/></dest>
  <left><simple>A railing.</simple><complex/></left>
  <right><simple>A wall with a handrail.</simple><complex/></right>
  <path><simple>Stairs lead up.</simple><complex/></path>
  <recommend>Stop at the first step.<decision>stop</decision></recommend>
</annotation>
