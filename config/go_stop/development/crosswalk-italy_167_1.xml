<annotation version="1">
  <picture>crosswalk-italy/images/167.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>17.3</pitch><hfov>55</hfov></camera>
  <subject>crosswalk</subject>
  <goal_position><x>0.500</x><y>0.420</y></goal_position>
  <dest><simple>The middle of a zebra crossing.</simple><complex/></dest>
  <left><simple>More stripes.</simple><complex/></left>
  <right><simple>The road.</simple><complex/></right>
  <path><simple>A crossing with no signal.</simple><complex/></path>
  <recommend>Stop before the crossing.<decision>stop</decision></recommend>
</annotation>
