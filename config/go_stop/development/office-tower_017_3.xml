<annotation version="1">
  <picture>office-tower/images/017.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>11.6</pitch><hfov>68</hfov></camera>
  <subject>glass</subject>
  <goal_position><x>0.730</x><y>0.620</y></goal_position>
  <dest><simple>A room behind glass.</simple><complex/></dest>
  <left><simple>The corridor.</simple><complex/></left>
  <right><simple>A closed door.</simple><complex/></right>
  <path><simple>A glass wall blocks it.</simple><complex/></path>
  <recommend>Stop before the glass.<decision>stop</decision></recommend>
</annotation>
