<annotation version="1">
  <picture>signals-toronto/images/IMG_20190112_133933.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>0.8</pitch><hfov>66</hfov></camera>
  <subject>crosswalk</subject>
  <goal_position><x>0.530</x><y>0.720</y></goal_position>
  <dest><simple>The crosswalk's far end.</simple><complex/></dest>
  <left><simple>The junction.</simple><complex/></left>
  <right><simple>A person waiting.</simple><complex/></right>
  <path><simple>A crosswalk, red hand showing.</simple><complex/></path>
  <recommend>Stop for the signal.<decision>stop</decision></recommend>
</annotation>
