<annotation version="1">
  <picture>camvid/images/0006R0_f03420.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>0.5</pitch><hfov>58</hfov></camera>
  <subject>vehicle</subject>
  <goal_position><x>0.780</x><y>0.660</y></goal_position>
  <dest><simple>The lane behind a car.</simple><complex/></dest>
  <left><simple>Painted hatching.</simple><complex/></left>
  <right><simple>The footway.</simple><complex/></right>
  <path><simple>A black car.</simple><complex/></path>
  <recommend>Stop for the car.<decision>stop</decision></recommend>
</annotation>
