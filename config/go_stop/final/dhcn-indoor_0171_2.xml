<annotation version="1">
  <picture>dhcn-indoor/images/0171.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>19.5</pitch><hfov>65</hfov></camera>
  <subject>pole</subject>
  <goal_position><x>0.820</x><y>0.280</y></goal_position>
  <dest><simple>The hall behind a pillar.</simple><complex/></dest>
  <left><simple>A gap between pillars.</simple><complex/></left>
  <right><simple>A white wall.</simple><complex/></right>
  <path><simple>A marble pillar blocks it.</simple><complex/></path>
  <recommend>Stop before the pillar.<decision>stop</decision></recommend>
</annotation>
