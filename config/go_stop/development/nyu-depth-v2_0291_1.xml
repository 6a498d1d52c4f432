<annotation version="1">
  <picture>nyu-depth-v2/images/0291.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.49</height><pitch>13.6</pitch><hfov>63.3</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.850</x><y>0.720</y></goal_position>
  <dest><simple>The floor before a rack.</simple><complex/></dest>
  <left><simple>A table and chairs.</simple><complex/></left>
  <right><simple>Cupboards.</simple><complex/></right>
  <path><simple>The tiled floor is clear.</simple><complex/></path>
  <recommend>Walk past the table.<decision>go</decision></recommend>
</annotation>
