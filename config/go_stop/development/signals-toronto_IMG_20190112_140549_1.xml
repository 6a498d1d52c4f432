<annotation version="1">
  <picture>signals-toronto/images/IMG_20190112_140549.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-1.3</pitch><hfov>66</hfov></camera>
  <subject>walk signal</subject>
  <goal_position><x>0.490</x><y>0.790</y></goal_position>
  <dest><simple>The crosswalk behind three people.</simple><complex/></dest>
  <left><simple>A stop line.</simple><complex/></left>
  <right><simple>The junction.</simple><complex/></right>
  <path><simple>A crosswalk, walk signal showing.</simple><complex/></path>
  <recommend>The walk signal is showing.<decision>go</decision></recommend>
</annotation>
