<annotation version="1">
  <picture>signals-toronto/images/IMG_20190112_140551.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.1</pitch><hfov>66</hfov></camera>
  <subject>vehicle</subject>
  <goal_position><x>0.480</x><y>0.780</y></goal_position>
  <dest><simple>The crosswalk behind a taxi.</simple><complex/></dest>
  <left><simple>A blue car.</simple><complex/></left>
  <right><simple>A person waiting.</simple><complex/></right>
  <path><simple>A taxi on the crosswalk.</simple><complex/></path>
  <recommend>Stop for the taxi.<decision>stop</decision></recommend>
</annotation>
