<annotation version="1">
  <picture>dhcn-indoor/images/0291.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>12.4</pitch><hfov>65</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.800</x><y>0.560</y></goal_position>
  <dest><simple>The floor by a partition.</simple><complex/></dest>
  <left><simple>A white pillar.</simple><complex/></left>
  <right><simple>Open floor.</simple><complex/></right>
  <path><simple>It passes beside the pillar.</simple><complex/></path>
  <recommend>Walk past the pillar.<decision>go</decision></recommend>
</annotation>
