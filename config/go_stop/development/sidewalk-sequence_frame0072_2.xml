<annotation version="1">
  <picture>sidewalk-sequence/images/frame0072.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>1.5</pitch><hfov>60</hfov></camera>
  <subject>kerb</subject>
  <goal_position><x>0.090</x><y>0.560</y></goal_position>
  <dest><simple>The edge of the road.</simple><complex/></dest>
  <left><simple>The road.</simple><complex/></left>
  <right><simple>Cycle racks.</simple><complex/></right>
  <path><simple>Footway, then a kerb.</simple><complex/></path>
  <recommend>Stop at the kerb.<decision>stop</decision></recommend>
</annotation>
