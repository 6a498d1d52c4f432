<annotation version="1">
  <picture>office-tower/images/019.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>9.1</pitch><hfov>68</hfov></camera>
  <subject>door</subject>
  <goal_position><x>0.680</x><y>0.840</y></goal_position>
  <dest><simple>A closed glass door.</simple><complex/></dest>
  <left><simple>A fire extinguisher.</simple><complex/></left>
  <right><simple>A wall.</simple><complex/></right>
  <path><simple>A closed door blocks it.</simple><complex/></path>
  <recommend>Stop before the door.<decision>stop</decision></recommend>
</annotation>
