<annotation version="1">
  <picture>gmrpd/images/sample2.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>6.6</pitch><hfov>69</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.440</x><y>0.680</y></goal_position>
  <dest><simple>The footway before a box.</simple><complex/></dest>
  <left><simple>A drain and the road.</simple><complex/></left>
  <right><simple>Grass and a hedge.</simple><complex/></right>
  <path><simple>Clear block paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
