<annotation version="1">
  <picture>dhcn-indoor/images/0523.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>15.5</pitch><hfov>65</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.630</x><y>0.500</y></goal_position>
  <dest><simple>The corridor ahead.</simple><complex/></dest>
  <left><simple>A metal bench.</simple><complex/></left>
  <right><simple>A cabinet.</simple><complex/></right>
  <path><simple>It passes between bench and cabinet.</simple><complex/></path>
  <recommend>Walk down the corridor.<decision>go</decision></recommend>
</annotation>
