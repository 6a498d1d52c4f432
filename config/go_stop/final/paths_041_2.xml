<annotation version="1">
  <picture>paths/images/041.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>0.7</pitch><hfov>60</hfov></camera>
  <subject>wall</subject>
  <goal_position><x>0.250</x><y>0.800</y></goal_position>
  <dest><simple>Beyond the walkway's edge.</simple><complex/></dest>
  <left><simple>A drop behind the parapet.</simple><complex/></left>
  <right><simple>The open walkway.</simple><complex/></right>
  <path><simple>A parapet with a rail.</simple><complex/></path>
  <recommend>Stop at the parapet.<decision>stop</decision></recommend>
</annotation>
