<annotation version="1">
  <picture>office-tower/images/019.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>9.1</pitch><hfov>68</hfov></camera>
  <subject>floor</subject>
  <goal_position><x>0.310</x><y>0.530</y></goal_position>
  <dest><simple>The corridor ahead.</simple><complex/></dest>
  <left><simple>A vending machine.</simple><complex/></left>
  <right><simple>A white wall.</simple><complex/></right>
  <path><simple>The corridor is clear.</simple><complex/></path>
  <recommend>Walk down the corridor.<decision>go</decision></recommend>
</annotation>
