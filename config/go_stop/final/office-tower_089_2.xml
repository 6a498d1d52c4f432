<annotation version="1">
  <picture>office-tower/images/089.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>1.7</pitch><hfov>68</hfov></camera>
  <subject>glass</subject>
  <goal_position><x>0.150</x><y>0.860</y></goal_position>
  <dest><simple>A room behind glass.</simple><complex/></dest>
  <left><simple>A glass wall.</simple><complex/></left>
  <right><simple>A closed door.</simple><complex/></right>
  <path><simple>A glass wall blocks it.</simple><complex/></path>
  <recommend>Stop before the glass.<decision>stop</decision></recommend>
</annotation>
