<annotation version="1">
  <picture>nyu-depth-v2/images/1029.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.38</height><pitch>13</pitch><hfov>63.3</hfov></camera>
  <subject>cover</subject>
  <goal_position><x>0.720</x><y>0.760</y></goal_position>
  <dest><simple>A rug beside the bed.</simple><complex/></dest>
  <left><simple>A bed.</simple><complex/></left>
  <right><simple>Open carpet.</simple><complex/></right>
  <path><simple>Only a flat rug lies ahead.</simple><complex/></path>
  <recommend>Walk onto the rug.<decision>go</decision></recommend>
</annotation>
