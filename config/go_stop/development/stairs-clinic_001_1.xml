<annotation version="1">
  <picture>stairs-clinic/images/001.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>10</pitch><hfov>63</hfov></camera>
  <subject>stairs up</subject>
  <goal_position><x>0.560</x><y>0.550</y></goal_position>
  <dest><simple>A flight of stairs.</simple><complex/></dest>
  <left><simple>A glass railing.</simple><complex/></left>
  <right><simple>A wooden railing.</simple><complex/></right>
  <path><simple>Sunlit stairs lead up.</simple><complex/></path>
  <recommend>Stop at the first step.<decision>stop</decision></recommend>
</annotation>
