<annotation version="1">
  <picture>office-tower/images/017.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>11.6</pitch><hfov>68</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.515</x><y>0.470</y></goal_position>
  <dest><simple>The corridor ahead.</simple><complex/></dest>
  <left><simple>A black bin.</simple><complex/></left>
  <right><simple>A glass wall.</simple><complex/></right>
  <path><simple>The corridor is clear.</simple><complex/></path>
  <recommend>Walk down the corridor.<decision>go</decision></recommend>
</annotation>
