<annotation version="1">
  <picture>nyu-depth-v2/images/0261.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.28</height><pitch>8.9</pitch><hfov>63.3</hfov></camera>
  <subject>floor</subject>
  <goal_position><x>0.170</x><y>0.790</y></goal_position>
  <dest><simple>The floor before a door.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>A white cabinet.</simple><complex/></right>
  <path><simple>The wooden floor is clear.</simple><complex/></path>
  <recommend>Walk towards the door.<decision>go</decision></recommend>
</annotation>
