<annotation version="1">
  <picture>dhcn-indoor/images/0130.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>19.5</pitch><hfov>65</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.620</x><y>0.460</y></goal_position>
  <dest><simple>The floor before a railing.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>Open floor.</simple><complex/></right>
  <path><simple>The shiny tiles are clear.</simple><complex/></path>
  <recommend>Walk across the hall.<decision>go</decision></recommend>
</annotation>
