<annotation version="1">
  <picture>nyu-depth-v2/images/0277.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.32</height><pitch>-3.5</pitch><hfov>63.3</hfov></camera>
  <subject>floor</subject>
  <goal_position><x>0.720</x><y>0.940</y></goal_position>
  <dest><simple>The office carpet.</simple><complex/></dest>
  <left><simple>Office chairs.</simple><complex/></left>
  <right><simple>Desks.</simple><complex/></right>
  <path><simple>The carpet is clear.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
