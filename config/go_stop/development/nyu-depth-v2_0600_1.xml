<annotation version="1">
  <picture>nyu-depth-v2/images/0600.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.47</height><pitch>17.9</pitch><hfov>63.3</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.150</x><y>0.700</y></goal_position>
  <dest><simple>The floor before a hall.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>A coffee table.</simple><complex/></right>
  <path><simple>The shiny floor is clear.</simple><complex/></path>
  <recommend>Walk past the table.<decision>go</decision></recommend>
</annotation>
