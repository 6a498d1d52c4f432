<annotation version="1">
  <picture>dhcn-indoor/images/0000.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>13.4</pitch><hfov>65</hfov></camera>
  <subject>stairs up</subject>
  <goal_position><x>0.080</x><y>0.420</y></goal_position>
  <dest><simple>A flight of stairs.</simple><complex/></dest>
  <left><simple>More steps.</simple><complex/></left>
  <right><simple>A stair railing.</simple><complex/></right>
  <path><simple>Stairs lead up.</simple><complex/></path>
  <recommend>Stop at the first step.<decision>stop</decision></recommend>
</annotation>
