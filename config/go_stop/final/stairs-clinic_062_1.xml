<annotation version="1">
  <picture>stairs-clinic/images/062.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.45</height><pitch>32</pitch><hfov>63</hfov></camera>
  <subject>stairs up</subject>
  <goal_position><x>0.490</x><y>0.300</y></goal_position>
  <dest><simple>A flight of stairs.</simple><complex/></dest>
  <left><simple>A glass railing.</simple><complex/></left>
  <right><simple>A glass railing.</simple><complex/></right>
  <path><simple>Stairs lead up.</simple><complex/></path>
  <recommend>Stop at the first step.<decision>stop</decision></recommend>
</annotation>
