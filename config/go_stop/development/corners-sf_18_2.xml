<annotation version="1">
  <picture>corners-sf/images/18.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>4.2</pitch><hfov>63</hfov></camera>
  <subject>vehicle</subject>
  <goal_position><x>0.200</x><y>0.680</y></goal_position>
  <dest><simple>The street behind a car.</simple><complex/></dest>
  <left><simple>The car's windscreen.</simple><complex/></left>
  <right><simple>The open street.</simple><complex/></right>
  <path><simple>A white car, very near.</simple><complex/></path>
  <recommend>Stop at the car.<decision>stop</decision></recommend>
</annotation>
