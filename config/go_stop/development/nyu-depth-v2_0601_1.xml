<annotation version="1">
  <picture>nyu-depth-v2/images/0601.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.49</height><pitch>14.7</pitch><hfov>63.3</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.640</x><y>0.750</y></goal_position>
  <dest><simple>The floor before a hall.</simple><complex/></dest>
  <left><simple>A television cabinet.</simple><complex/></left>
  <right><simple>A coffee table.</simple><complex/></right>
  <path><simple>The shiny floor is clear.</simple><complex/></path>
  <recommend>Walk between the furniture.<decision>go</decision></recommend>
</annotation>
