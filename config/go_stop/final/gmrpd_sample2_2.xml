<annotation version="1">
  <picture>gmrpd/images/sample2.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>6.6</pitch><hfov>69</hfov></camera>
  <subject>vegetation</subject>
  <goal_position><x>0.880</x><y>0.520</y></goal_position>
  <dest><simple>A hedge.</simple><complex/></dest>
  <left><simple>The footway.</simple><complex/></left>
  <right><simple>More of the hedge.</simple><complex/></right>
  <path><simple>Grass, then a hedge.</simple><complex/></path>
  <recommend>Stop before the hedge.<decision>stop</decision></recommend>
</annotation>
