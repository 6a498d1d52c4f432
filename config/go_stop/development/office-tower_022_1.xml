<annotation version="1">
  <picture>office-tower/images/022.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>14.1</pitch><hfov>68</hfov></camera>
  <subject>floor</subject>
  <goal_position><x>0.580</x><y>0.400</y></goal_position>
  <dest><simple>The far corridor.</simple><complex/></dest>
  <left><simple>Glass walls and doors.</simple><complex/></left>
  <right><simple>A black bin.</simple><complex/></right>
  <path><simple>The corridor is clear.</simple><complex/></path>
  <recommend>Walk down the corridor.<decision>go</decision></recommend>
</annotation>
