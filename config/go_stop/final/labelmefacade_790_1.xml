<annotation version="1">
  <picture>labelmefacade/images/790.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.5</pitch><hfov>52</hfov></camera>
  <subject>door</subject>
  <goal_position><x>0.800</x><y>0.880</y></goal_position>
  <dest><simple>A green door.</simple><complex/></dest>
  <left><simple>Another green door.</simple><complex/></left>
  <right><simple>A stone wall.</simple><complex/></right>
  <path><simple>A closed door.</simple><complex/></path>
  <recommend>Stop at the door.<decision>stop</decision></recommend>
</annotation>
