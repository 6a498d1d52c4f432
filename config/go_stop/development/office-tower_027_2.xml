<annotation version="1">
  <picture>office-tower/images/027.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>2.2</pitch><hfov>68</hfov></camera>
  <subject>wall</subject>
  <goal_position><x>0.480</x><y>0.720</y></goal_position>
  <dest><simple>The end wall.</simple><complex/></dest>
  <left><simple>A wall.</simple><complex/></left>
  <right><simple>A doorway.</simple><complex/></right>
  <path><simple>A wall ends the corridor.</simple><complex/></path>
  <recommend>Stop before the wall.<decision>stop</decision></recommend>
</annotation>
