<annotation version="1">
  <picture>nyu-depth-v2/images/1315.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.35</height><pitch>6.1</pitch><hfov>63.3</hfov></camera>
  <subject>glass</subject>
  <goal_position><x>0.440</x><y>0.620</y></goal_position>
  <dest><simple>A garden behind glazed doors.</simple><complex/></dest>
  <left><simple>A wall.</simple><complex/></left>
  <right><simple>A television.</simple><complex/></right>
  <path><simple>Closed glazed doors block it.</simple><complex/></path>
  <recommend>Stop before the doors.<decision>stop</decision></recommend>
</annotation>
