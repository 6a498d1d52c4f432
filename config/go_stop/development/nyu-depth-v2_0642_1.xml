<annotation version="1">
  <picture>nyu-depth-v2/images/0642.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.37</height><pitch>11.4</pitch><hfov>63.3</hfov></camera>
  <subject>floor</subject>
  <goal_position><x>0.840</x><y>0.720</y></goal_position>
  <dest><simple>The carpet before a door.</simple><complex/></dest>
  <left><simple>A low table.</simple><complex/></left>
  <right><simple>Open carpet.</simple><complex/></right>
  <path><simple>The carpet is clear.</simple><complex/></path>
  <recommend>Walk towards the door.<decision>go</decision></recommend>
</annotation>
