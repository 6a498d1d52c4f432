<annotation version="1">
  <picture>labelmefacade/images/826.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>-2.1</pitch><hfov>52</hfov></camera>
  <subject>vehicle</subject>
  <goal_position><x>0.200</x><y>0.820</y></goal_position>
  <dest><simple>A row of parked vehicles.</simple><complex/></dest>
  <left><simple>A dark car.</simple><complex/></left>
  <right><simple>The wet lane.</simple><complex/></right>
  <path><simple>A car and a motorcycle.</simple><complex/></path>
  <recommend>Stop at the car.<decision>stop</decision></recommend>
</annotation>
