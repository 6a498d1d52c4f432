<annotation version="1">
  <picture>office-tower/images/098.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>8.2</pitch><hfov>68</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.470</x><y>0.600</y></goal_position>
  <dest><simple>The corridor before a window.</simple><complex/></dest>
  <left><simple>A white wall.</simple><complex/></left>
  <right><simple>Glass walls and a door.</simple><complex/></right>
  <path><simple>The shiny floor is clear.</simple><complex/></path>
  <recommend>Walk down the corridor.<decision>go</decision></recommend>
</annotation>
