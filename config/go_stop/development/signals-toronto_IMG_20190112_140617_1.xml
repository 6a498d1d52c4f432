<annotation version="1">
  <picture>signals-toronto/images/IMG_20190112_140617.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-1.3</pitch><hfov>66</hfov></camera>
  <subject>crosswalk</subject>
  <goal_position><x>0.530</x><y>0.770</y></goal_position>
  <dest><simple>The middle of the crosswalk.</simple><complex/></dest>
  <left><simple>The junction.</simple><complex/></left>
  <right><simple>The road.</simple><complex/></right>
  <path><simple>A crosswalk, red hand showing.</simple><complex/></path>
  <recommend>Stop for the signal.<decision>stop</decision></recommend>
</annotation>
