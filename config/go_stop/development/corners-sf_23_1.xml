<annotation version="1">
  <picture>corners-sf/images/23.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>-5.3</pitch><hfov>63</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.770</x><y>0.820</y></goal_position>
  <dest><simple>The footway behind a man.</simple><complex/></dest>
  <left><simple>The open footway.</simple><complex/></left>
  <right><simple>A house.</simple><complex/></right>
  <path><simple>A man, very near.</simple><complex/></path>
  <recommend>Stop for the man.<decision>stop</decision></recommend>
</annotation>
