<annotation version="1">
  <picture>office-tower/images/012.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>5.6</pitch><hfov>68</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.460</x><y>0.600</y></goal_position>
  <dest><simple>The dark corridor ahead.</simple><complex/></dest>
  <left><simple>A lit wall.</simple><complex/></left>
  <right><simple>A ribbed wall.</simple><complex/></right>
  <path><simple>The dark carpet is clear.</simple><complex/></path>
  <recommend>Walk down the corridor.<decision>go</decision></recommend>
</annotation>
