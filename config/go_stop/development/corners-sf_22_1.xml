<annotation version="1">
  <picture>corners-sf/images/22.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>-2.6</pitch><hfov>63</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.500</x><y>0.900</y></goal_position>
  <dest><simple>The footway beside a car.</simple><complex/></dest>
  <left><simple>The kerb and the road.</simple><complex/></left>
  <right><simple>More footway.</simple><complex/></right>
  <path><simple>Slabs in deep shade.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
