<annotation version="1">
  <picture>nyu-depth-v2/images/0631.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.35</height><pitch>11.9</pitch><hfov>63.3</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.620</x><y>0.660</y></goal_position>
  <dest><simple>The floor between low tables.</simple><complex/></dest>
  <left><simple>A sofa.</simple><complex/></left>
  <right><simple>A glass table.</simple><complex/></right>
  <path><simple>A glass table blocks it.</simple><complex/></path>
  <recommend>Stop before the table.<decision>stop</decision></recommend>
</annotation>
