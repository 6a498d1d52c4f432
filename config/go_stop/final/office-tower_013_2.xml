<annotation version="1">
  <picture>office-tower/images/013.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>4.3</pitch><hfov>68</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.720</x><y>0.600</y></goal_position>
  <dest><simple>A row of low sofas.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>More sofas.</simple><complex/></right>
  <path><simple>A low sofa blocks it.</simple><complex/></path>
  <recommend>Stop before the sofa.<decision>stop</decision></recommend>
</annotation>
