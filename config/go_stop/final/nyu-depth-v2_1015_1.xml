<annotation version="1">
  <picture>nyu-depth-v2/images/1015.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.25</height><pitch>6.9</pitch><hfov>63.3</hfov></camera>
  <subject>glass</subject>
  <goal_position><x>0.160</x><y>0.680</y></goal_position>
  <dest><simple>A room seen in a mirror.</simple><complex/></dest>
  <left><simple>A mirror.</simple><complex/></left>
  <right><simple>A sideboard.</simple><complex/></right>
  <path><simple>A mirror door blocks it.</simple><complex/></path>
  <recommend>Stop before the mirror.<decision>stop</decision></recommend>
</annotation>
