<annotation version="1">
  <picture>signals-toronto/images/IMG_20190112_142551.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-1.3</pitch><hfov>66</hfov></camera>
  <subject>walk signal</subject>
  <goal_position><x>0.420</x><y>0.870</y></goal_position>
  <dest><simple>The crosswalk before three people.</simple><complex/></dest>
  <left><simple>The junction.</simple><complex/></left>
  <right><simple>The road.</simple><complex/></right>
  <path><simple>A crosswalk, walk signal showing.</simple><complex/></path>
  <recommend>The walk signal is showing.<decision>go</decision></recommend>
</annotation>
