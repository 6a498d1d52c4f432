<annotation version="1">
  <picture>camvid/images/0006R0_f02070.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>1.9</pitch><hfov>58</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.650</x><y>0.680</y></goal_position>
  <dest><simple>The ground behind a sign.</simple><complex/></dest>
  <left><simple>The open lane.</simple><complex/></left>
  <right><simple>Parking bays.</simple><complex/></right>
  <path><simple>A standing sign.</simple><complex/></path>
  <recommend>Stop at the sign.<decision>stop</decision></recommend>
</annotation>
