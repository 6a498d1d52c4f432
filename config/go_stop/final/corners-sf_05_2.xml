<annotation version="1">
  <picture>corners-sf/images/05.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>28.9</pitch><hfov>63</hfov></camera>
  <subject>tactile paving</subject>
  <goal_position><x>0.500</x><y>0.400</y></goal_position>
  <dest><simple>The top of the ramp.</simple><complex/></dest>
  <left><simple>The kerb and the road.</simple><complex/></left>
  <right><simple>Open footway.</simple><complex/></right>
  <path><simple>Yellow tactile paving, then slabs.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
