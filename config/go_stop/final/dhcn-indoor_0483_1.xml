<annotation version="1">
  <picture>dhcn-indoor/images/0483.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>18</pitch><hfov>65</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.500</x><y>0.360</y></goal_position>
  <dest><simple>The corridor ahead.</simple><complex/></dest>
  <left><simple>A metal bench.</simple><complex/></left>
  <right><simple>A cabinet.</simple><complex/></right>
  <path><simple>The shiny corridor is clear.</simple><complex/></path>
  <recommend>Walk down the corridor.<decision>go</decision></recommend>
</annotation>
