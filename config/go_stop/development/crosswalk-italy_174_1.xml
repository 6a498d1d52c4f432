<annotation version="1">
  <picture>crosswalk-italy/images/174.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>23.6</pitch><hfov>55</hfov></camera>
  <subject>kerb</subject>
  <goal_position><x>0.850</x><y>0.550</y></goal_position>
  <dest><simple>The road.</simple><complex/></dest>
  <left><simple>A zebra crossing.</simple><complex/></left>
  <right><simple>The road.</simple><complex/></right>
  <path><simple>A kerb, then the road.</simple><complex/></path>
  <recommend>Stop at the kerb.<decision>stop</decision></recommend>
</annotation>
