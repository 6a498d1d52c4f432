<annotation version="1">
  <picture>office-tower/images/022.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>14.1</pitch><hfov>68</hfov></camera>
  <subject>floor</subject>
  <goal_position><x>0.570</x><y>0.660</y></goal_position>
  <dest><simple>The corridor just ahead.</simple><complex/></dest>
  <left><simple>A closed door.</simple><complex/></left>
  <right><simple>A white wall.</simple><complex/></right>
  <path><simple>The floor is clear.</simple><complex/></path>
  <recommend>Walk straight on.<decision>go</decision></recommend>
</annotation>
