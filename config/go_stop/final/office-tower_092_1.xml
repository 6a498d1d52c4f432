<annotation version="1">
  <picture>office-tower/images/092.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>5.6</pitch><hfov>68</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.490</x><y>0.600</y></goal_position>
  <dest><simple>The corridor ahead.</simple><complex/></dest>
  <left><simple>A whiteboard stand.</simple><complex/></left>
  <right><simple>A glass wall.</simple><complex/></right>
  <path><simple>It passes beside the stand.</simple><complex/></path>
  <recommend>Walk down the corridor.<decision>go</decision></recommend>
</annotation>
