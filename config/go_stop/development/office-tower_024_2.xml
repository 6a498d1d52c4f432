<annotation version="1">
  <picture>office-tower/images/024.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>7.4</pitch><hfov>68</hfov></camera>
  <subject>lift</subject>
  <goal_position><x>0.490</x><y>0.740</y></goal_position>
  <dest><simple>A closed lift.</simple><complex/></dest>
  <left><simple>The lobby floor.</simple><complex/></left>
  <right><simple>A wall.</simple><complex/></right>
  <path><simple>The lift doors are closed.</simple><complex/></path>
  <recommend>Stop before the lift.<decision>stop</decision></recommend>
</annotation>
