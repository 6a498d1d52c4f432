<annotation version="1">
  <picture>camvid/images/0006R0_f01800.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>1.4</pitch><hfov>58</hfov></camera>
  <subject>wall</subject>
  <goal_position><x>0.800</x><y>0.650</y></goal_position>
  <dest><simple>A banner.</simple><complex/></dest>
  <left><simple>The open road.</simple><complex/></left>
  <right><simple>More of the wall.</simple><complex/></right>
  <path><simple>A low wall with a banner.</simple><complex/></path>
  <recommend>Stop at the wall.<decision>stop</decision></recommend>
</annotation>
