<annotation version="1">
  <picture>corners-sf/images/08.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>23.4</pitch><hfov>63</hfov></camera>
  <subject>kerb</subject>
  <goal_position><x>0.920</x><y>0.620</y></goal_position>
  <dest><simple>The road.</simple><complex/></dest>
  <left><simple>A pole and a car.</simple><complex/></left>
  <right><simple>The crosswalk.</simple><complex/></right>
  <path><simple>A ramp down to the road.</simple><complex/></path>
  <recommend>Stop at the kerb.<decision>stop</decision></recommend>
</annotation>
