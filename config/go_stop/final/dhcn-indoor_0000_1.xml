<annotation version="1">
  <picture>dhcn-indoor/images/0000.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>13.4</pitch><hfov>65</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.450</x><y>0.540</y></goal_position>
  <dest><simple>The floor before benches.</simple><complex/></dest>
  <left><simple>Stairs going up.</simple><complex/></left>
  <right><simple>Open floor.</simple><complex/></right>
  <path><simple>The shiny tiles are clear.</simple><complex/></path>
  <recommend>Walk across the hall.<decision>go</decision></recommend>
</annotation>
