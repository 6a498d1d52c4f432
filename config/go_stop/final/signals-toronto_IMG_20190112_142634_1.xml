<annotation version="1">
  <picture>signals-toronto/images/IMG_20190112_142634.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>3.8</pitch><hfov>66</hfov></camera>
  <subject>walk signal</subject>
  <goal_position><x>0.510</x><y>0.650</y></goal_position>
  <dest><simple>The middle of the crosswalk.</simple><complex/></dest>
  <left><simple>A stop line.</simple><complex/></left>
  <right><simple>The junction.</simple><complex/></right>
  <path><simple>A crosswalk, walk signal showing.</simple><complex/></path>
  <recommend>The walk signal is showing.<decision>go</decision></recommend>
</annotation>
