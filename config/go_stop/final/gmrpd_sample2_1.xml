<annotation version="1">
  <picture>gmrpd/images/sample2.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>6.6</pitch><hfov>69</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.520</x><y>0.480</y></goal_position>
  <dest><simple>The footway beyond a box.</simple><complex/></dest>
  <left><simple>A drain and the road.</simple><complex/></left>
  <right><simple>Grass and a hedge.</simple><complex/></right>
  <path><simple>A small cardboard box.</simple><complex/></path>
  <recommend>Stop at the box.<decision>stop</decision></recommend>
</annotation>
