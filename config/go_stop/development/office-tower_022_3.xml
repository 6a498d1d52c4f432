<annotation version="1">
  <picture>office-tower/images/022.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>14.1</pitch><hfov>68</hfov></camera>
  <subject>glass</subject>
  <goal_position><x>0.200</x><y>0.800</y></goal_position>
  <dest><simple>A room behind frosted glass.</simple><complex/></dest>
  <left><simple>A glass wall.</simple><complex/></left>
  <right><simple>A closed door.</simple><complex/></right>
  <path><simple>A glass wall blocks it.</simple><complex/></path>
  <recommend>Stop before the glass.<decision>stop</decision></recommend>
</annotation>
