<annotation version="1">
  <picture>signals-toronto/images/IMG_20190112_134300.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-0.4</pitch><hfov>66</hfov></camera>
  <subject>crosswalk</subject>
  <goal_position><x>0.620</x><y>0.750</y></goal_position>
  <dest><simple>The middle of the crosswalk.</simple><complex/></dest>
  <left><simple>The junction.</simple><complex/></left>
  <right><simple>The road.</simple><complex/></right>
  <path><simple>A crosswalk, red hand showing.</simple><complex/></path>
  <recommend>Stop for the signal.<decision>stop</decision></recommend>
</annotation>
