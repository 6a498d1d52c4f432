<annotation version="1">
  <picture>crosswalk-italy/images/165.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>22.6</pitch><hfov>55</hfov></camera>
  <subject>kerb</subject>
  <goal_position><x>0.500</x><y>0.500</y></goal_position>
  <dest><simple>A zebra crossing.</simple><complex/></dest>
  <left><simple>The road.</simple><complex/></left>
  <right><simple>The road.</simple><complex/></right>
  <path><simple>A kerb, then the crossing.</simple><complex/></path>
  <recommend>Stop at the kerb.<decision>stop</decision></recommend>
</annotation>
