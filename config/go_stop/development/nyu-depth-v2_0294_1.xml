<annotation version="1">
  <picture>nyu-depth-v2/images/0294.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>10.7</pitch><hfov>63.3</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.660</x><y>0.920</y></goal_position>
  <dest><simple>The floor before cupboards.</simple><complex/></dest>
  <left><simple>A table.</simple><complex/></left>
  <right><simple>A green floor tile.</simple><complex/></right>
  <path><simple>The tiled floor is clear.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
