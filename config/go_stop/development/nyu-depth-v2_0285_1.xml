<annotation version="1">
  <picture>nyu-depth-v2/images/0285.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.45</height><pitch>9.8</pitch><hfov>63.3</hfov></camera>
  <subject>narrow</subject>
  <goal_position><x>0.740</x><y>0.660</y></goal_position>
  <dest><simple>The floor before a cabinet.</simple><complex/></dest>
  <left><simple>A desk.</simple><complex/></left>
  <right><simple>A chair.</simple><complex/></right>
  <path><simple>The gap is too narrow.</simple><complex/></path>
  <recommend>Stop before the gap.<decision>stop</decision></recommend>
</annotation>
