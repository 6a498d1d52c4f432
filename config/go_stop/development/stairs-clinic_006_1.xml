<annotation version="1">
  <picture>stairs-clinic/images/006.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>19</pitch><hfov>63</hfov></camera>
  <subject>stairs up</subject>
  <goal_position><x>0.500</x><y>0.450</y></goal_position>
  <dest><simple>A flight of stairs.</simple><complex/></dest>
  <left><simple>A wall with a handrail.</simple><complex/></left>
  <right><simple>A railing.</simple><complex/></right>
  <path><simple>Stairs lead up.</simple><complex/></path>
  <recommend>Stop at the first step.<decision>stop</decision></recommend>
</annotation>
