<annotation version="1">
  <picture>nyu-depth-v2/images/0614.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>16.1</pitch><hfov>63.3</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.420</x><y>0.760</y></goal_position>
  <dest><simple>The floor before two chairs.</simple><complex/></dest>
  <left><simple>A chair.</simple><complex/></left>
  <right><simple>A desk.</simple><complex/></right>
  <path><simple>A cardboard box blocks it.</simple><complex/></path>
  <recommend>Stop before the box.<decision>stop</decision></recommend>
</annotation>
