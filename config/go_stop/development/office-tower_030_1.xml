<annotation version="1">
  <picture>office-tower/images/030.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>1.7</pitch><hfov>68</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.610</x><y>0.680</y></goal_position>
  <dest><simple>The corridor beyond a person.</simple><complex/></dest>
  <left><simple>A glass wall.</simple><complex/></left>
  <right><simple>A glossy wall.</simple><complex/></right>
  <path><simple>A person stands in it.</simple><complex/></path>
  <recommend>Stop before the person.<decision>stop</decision></recommend>
</annotation>
