<annotation version="1">
  <picture>signals-toronto/images/IMG_20190112_140724.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>1.3</pitch><hfov>66</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.540</x><y>0.750</y></goal_position>
  <dest><simple>The crossing beyond a man.</simple><complex/></dest>
  <left><simple>The junction.</simple><complex/></left>
  <right><simple>The road.</simple><complex/></right>
  <path><simple>A man walking towards us.</simple><complex/></path>
  <recommend>Stop for the man.<decision>stop</decision></recommend>
</annotation>
