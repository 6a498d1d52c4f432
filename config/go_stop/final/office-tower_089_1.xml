<annotation version="1">
  <picture>office-tower/images/089.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>1.7</pitch><hfov>68</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.685</x><y>0.720</y></goal_position>
  <dest><simple>The corridor ahead.</simple><complex/></dest>
  <left><simple>Glass walls and a door.</simple><complex/></left>
  <right><simple>A glossy wall.</simple><complex/></right>
  <path><simple>The corridor is clear.</simple><complex/></path>
  <recommend>Walk down the corridor.<decision>go</decision></recommend>
</annotation>
