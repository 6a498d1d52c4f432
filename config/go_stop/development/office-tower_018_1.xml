<annotation version="1">
  <picture>office-tower/images/018.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>9.5</pitch><hfov>68</hfov></camera>
  <subject>glass</subject>
  <goal_position><x>0.360</x><y>0.720</y></goal_position>
  <dest><simple>A room behind glass.</simple><complex/></dest>
  <left><simple>A closed door.</simple><complex/></left>
  <right><simple>The corridor.</simple><complex/></right>
  <path><simple>A glass wall blocks it.</simple><complex/></path>
  <recommend>Stop before the glass.<decision>stop</decision></recommend>
</annotation>
