<annotation version="1">
  <picture>office-tower/images/095.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>5.2</pitch><hfov>68</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.440</x><y>0.800</y></goal_position>
  <dest><simple>A dim corridor.</simple><complex/></dest>
  <left><simple>A glass wall.</simple><complex/></left>
  <right><simple>A white wall.</simple><complex/></right>
  <path><simple>The dark floor is clear.</simple><complex/></path>
  <recommend>Walk down the corridor.<decision>go</decision></recommend>
</annotation>
