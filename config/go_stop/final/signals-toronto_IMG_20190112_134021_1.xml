<annotation version="1">
  <picture>signals-toronto/images/IMG_20190112_134021.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>1.3</pitch><hfov>66</hfov></camera>
  <subject>crosswalk</subject>
  <goal_position><x>0.440</x><y>0.720</y></goal_position>
  <dest><simple>The middle of the crosswalk.</simple><complex/></dest>
  <left><simple>A stop line.</simple><complex/></left>
  <right><simple>The junction.</simple><complex/></right>
  <path><simple>A crosswalk, red hand showing.</simple><complex/></path>
  <recommend>Stop for the signal.<decision>stop</decision></recommend>
</annotation>
