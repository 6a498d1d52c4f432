<annotation version="1">
  <picture>dhcn-indoor/images/0171.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>19.5</pitch><hfov>65</hfov></camera>
  <subject>floor</subject>
  <goal_position><x>0.600</x><y>0.500</y></goal_position>
  <dest><simple>The floor before two pillars.</simple><complex/></dest>
  <left><simple>A potted plant.</simple><complex/></left>
  <right><simple>Open floor.</simple><complex/></right>
  <path><simple>The tiles are clear.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
