<annotation version="1">
  <picture>corners-sf/images/44.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>23.8</pitch><hfov>63</hfov></camera>
  <subject>stairs up</subject>
  <goal_position><x>0.550</x><y>0.200</y></goal_position>
  <dest><simple>A wide flight of steps.</simple><complex/></dest>
  <left><simple>A tree.</simple><complex/></left>
  <right><simple>A stone pier.</simple><complex/></right>
  <path><simple>Footway, then steps going up.</simple><complex/></path>
  <recommend>Stop at the steps.<decision>stop</decision></recommend>
</annotation>
