<annotation version="1">
  <picture>nyu-depth-v2/images/1327.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.46</height><pitch>17</pitch><hfov>63.3</hfov></camera>
  <subject>cover</subject>
  <goal_position><x>0.720</x><y>0.620</y></goal_position>
  <dest><simple>A large patterned rug.</simple><complex/></dest>
  <left><simple>Armchairs.</simple><complex/></left>
  <right><simple>Open floor.</simple><complex/></right>
  <path><simple>Only a flat rug lies ahead.</simple><complex/></path>
  <recommend>Walk along the rug.<decision>go</decision></recommend>
</annotation>
