<annotation version="1">
  <picture>legged-robot/images/mpi_indoor_raw.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>5</pitch><hfov>100</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.240</x><y>0.600</y></goal_position>
  <dest><simple>The floor behind a bag.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>A tall box.</simple><complex/></right>
  <path><simple>A black bag blocks it.</simple><complex/></path>
  <recommend>Stop before the bag.<decision>stop</decision></recommend>
</annotation>
