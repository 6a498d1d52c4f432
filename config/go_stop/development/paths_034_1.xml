<annotation version="1">
  <picture>paths/images/034.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>1.2</pitch><hfov>85</hfov></camera>
  <subject>vegetation</subject>
  <goal_position><x>0.220</x><y>0.680</y></goal_position>
  <dest><simple>A thicket.</simple><complex/></dest>
  <left><simple>More bushes.</simple><complex/></left>
  <right><simple>A gravel path.</simple><complex/></right>
  <path><simple>Dense bushes.</simple><complex/></path>
  <recommend>Stop before the bushes.<decision>stop</decision></recommend>
</annotation>
