<annotation version="1">
  <picture>nyu-depth-v2/images/1315.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.35</height><pitch>6.1</pitch><hfov>63.3</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.350</x><y>0.940</y></goal_position>
  <dest><simple>The tiles before glazed doors.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>A television stand.</simple><complex/></right>
  <path><simple>Only light and shadows cross it.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
