<annotation version="1">
  <picture>dhcn-indoor/images/0291.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>12.4</pitch><hfov>65</hfov></camera>
  <subject>pole</subject>
  <goal_position><x>0.200</x><y>0.600</y></goal_position>
  <dest><simple>The floor behind a pillar.</simple><complex/></dest>
  <left><simple>A pillar.</simple><complex/></left>
  <right><simple>Open floor.</simple><complex/></right>
  <path><simple>A white pillar blocks it.</simple><complex/></path>
  <recommend>Stop before the pillar.<decision>stop</decision></recommend>
</annotation>
