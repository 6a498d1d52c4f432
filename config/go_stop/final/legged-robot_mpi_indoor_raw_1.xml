<annotation version="1">
  <picture>legged-robot/images/mpi_indoor_raw.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>5</pitch><hfov>100</hfov></camera>
  <subject>floor</subject>
  <goal_position><x>0.820</x><y>0.620</y></goal_position>
  <dest><simple>The open workshop floor.</simple><complex/></dest>
  <left><simple>A box and a plant.</simple><complex/></left>
  <right><simple>Open floor.</simple><complex/></right>
  <path><simple>The floor is clear.</simple><complex/></path>
  <recommend>Walk past the box.<decision>go</decision></recommend>
</annotation>
