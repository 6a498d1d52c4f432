<annotation version="1">
  <picture>office-tower/images/097.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>6.5</pitch><hfov>68</hfov></camera>
  <subject>floor</subject>
  <goal_position><x>0.490</x><y>0.600</y></goal_position>
  <dest><simple>The corridor ahead.</simple><complex/></dest>
  <left><simple>A fire extinguisher.</simple><complex/></left>
  <right><simple>A glass wall.</simple><complex/></right>
  <path><simple>The corridor is clear.</simple><complex/></path>
  <recommend>Walk down the corridor.<decision>go</decision></recommend>
</annotation>
