<annotation version="1">
  <picture>nyu-depth-v2/images/0294.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>10.7</pitch><hfov>63.3</hfov></camera>
  <subject>narrow</subject>
  <goal_position><x>0.330</x><y>0.620</y></goal_position>
  <dest><simple>A hall beyond a doorway.</simple><complex/></dest>
  <left><simple>A bin and a table.</simple><complex/></left>
  <right><simple>A wall.</simple><complex/></right>
  <path><simple>The doorway is too narrow.</simple><complex/></path>
  <recommend>Stop before the doorway.<decision>stop</decision></recommend>
</annotation>
