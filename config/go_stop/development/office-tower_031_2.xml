<annotation version="1">
  <picture>office-tower/images/031.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>6.1</pitch><hfov>68</hfov></camera>
  <subject>glass</subject>
  <goal_position><x>0.250</x><y>0.800</y></goal_position>
  <dest><simple>An office behind glass.</simple><complex/></dest>
  <left><simple>Desks behind glass.</simple><complex/></left>
  <right><simple>A closed door.</simple><complex/></right>
  <path><simple>A glass wall blocks it.</simple><complex/></path>
  <recommend>Stop before the glass.<decision>stop</decision></recommend>
</annotation>
