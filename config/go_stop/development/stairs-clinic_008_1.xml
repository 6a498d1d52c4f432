<annotation version="1">
  <picture>stairs-clinic/images/008.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.45</height><pitch>12</pitch><hfov>63</hfov></camera>
  <subject>fence</subject>
  <goal_position><x>0.800</x><y>0.780</y></goal_position>
  <dest><simple>The floor beside the stairs.</simple><complex/></dest>
  <left><simple>Stairs going up.</simple><complex/></left>
  <right><simple>Open carpet.</simple><complex/></right>
  <path><simple>A stair railing blocks it.</simple><complex/></path>
  <recommend>Stop before the railing.<decision>stop</decision></recommend>
</annotation>
