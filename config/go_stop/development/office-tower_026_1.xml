<annotation version="1">
  <picture>office-tower/images/026.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>-1.3</pitch><hfov>68</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.360</x><y>0.780</y></goal_position>
  <dest><simple>The corridor near windows.</simple><complex/></dest>
  <left><simple>A wall.</simple><complex/></left>
  <right><simple>A glass wall.</simple><complex/></right>
  <path><simple>The shiny floor is clear.</simple><complex/></path>
  <recommend>Walk down the corridor.<decision>go</decision></recommend>
</annotation>
