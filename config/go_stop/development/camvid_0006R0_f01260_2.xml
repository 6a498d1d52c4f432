<annotation version="1">
  <picture>camvid/images/0006R0_f01260.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>1</pitch><hfov>58</hfov></camera>
  <subject>grass</subject>
  <goal_position><x>0.960</x><y>0.660</y></goal_position>
  <dest><simple>The verge.</simple><complex/></dest>
  <left><simple>The road.</simple><complex/></left>
  <right><simple>More grass.</simple><complex/></right>
  <path><simple>Road, then a grass verge.</simple><complex/></path>
  <recommend>Stop before the grass.<decision>stop</decision></recommend>
</annotation>
