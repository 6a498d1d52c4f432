<annotation version="1">
  <picture>stairs-clinic/images/009.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.45</height><pitch>28</pitch><hfov>63</hfov></camera>
  <subject>stairs down</subject>
  <goal_position><x>0.360</x><y>0.550</y></goal_position>
  <dest><simple>The foot of the stairs.</simple><complex/></dest>
  <left><simple>A white railing.</simple><complex/></left>
  <right><simple>A wall with a handrail.</simple><complex/></right>
  <path><simple>Stairs lead down.</simple><complex/></path>
  <recommend>Stop at the top step.<decision>stop</decision></recommend>
</annotation>
