<annotation version="1">
  <picture>office-tower/images/023.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>3.9</pitch><hfov>68</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.750</x><y>0.720</y></goal_position>
  <dest><simple>The floor behind a bin.</simple><complex/></dest>
  <left><simple>The walkway.</simple><complex/></left>
  <right><simple>A concrete pillar.</simple><complex/></right>
  <path><simple>A white bin blocks it.</simple><complex/></path>
  <recommend>Stop before the bin.<decision>stop</decision></recommend>
</annotation>
