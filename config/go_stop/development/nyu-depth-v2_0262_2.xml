<annotation version="1">
  <picture>nyu-depth-v2/images/0262.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.25</height><pitch>8.3</pitch><hfov>63.3</hfov></camera>
  <subject>door</subject>
  <goal_position><x>0.880</x><y>0.600</y></goal_position>
  <dest><simple>A closed dark door.</simple><complex/></dest>
  <left><simple>A bag and a counter.</simple><complex/></left>
  <right><simple>A wall.</simple><complex/></right>
  <path><simple>The door is closed.</simple><complex/></path>
  <recommend>Stop before the door.<decision>stop</decision></recommend>
</annotation>
