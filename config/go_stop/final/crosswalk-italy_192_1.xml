<annotation version="1">
  <picture>crosswalk-italy/images/192.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>25.6</pitch><hfov>55</hfov></camera>
  <subject>crosswalk</subject>
  <goal_position><x>0.450</x><y>0.300</y></goal_position>
  <dest><simple>The crossing's far end.</simple><complex/></dest>
  <left><simple>More stripes.</simple><complex/></left>
  <right><simple>More stripes.</simple><complex/></right>
  <path><simple>A crossing with no signal.</simple><complex/></path>
  <recommend>Stop before the crossing.<decision>stop</decision></recommend>
</annotation>
