<annotation version="1">
  <picture>dhcn-indoor/images/0000.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>13.4</pitch><hfov>65</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.850</x><y>0.350</y></goal_position>
  <dest><simple>A metal bench.</simple><complex/></dest>
  <left><simple>A potted plant.</simple><complex/></left>
  <right><simple>More seats.</simple><complex/></right>
  <path><simple>A bench blocks it.</simple><complex/></path>
  <recommend>Stop before the bench.<decision>stop</decision></recommend>
</annotation>
