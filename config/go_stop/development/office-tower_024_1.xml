<annotation version="1">
  <picture>office-tower/images/024.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>7.4</pitch><hfov>68</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.100</x><y>0.680</y></goal_position>
  <dest><simple>The lift lobby.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>Lift doors.</simple><complex/></right>
  <path><simple>The shiny floor is clear.</simple><complex/></path>
  <recommend>Walk along the lobby.<decision>go</decision></recommend>
</annotation>
