<annotation version="1">
  <picture>dhcn-indoor/images/0583.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>9.2</pitch><hfov>65</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.220</x><y>0.580</y></goal_position>
  <dest><simple>The floor behind a bench.</simple><complex/></dest>
  <left><simple>A railing.</simple><complex/></left>
  <right><simple>The corridor.</simple><complex/></right>
  <path><simple>A metal bench blocks it.</simple><complex/></path>
  <recommend>Stop before the bench.<decision>stop</decision></recommend>
</annotation>
