<annotation version="1">
  <picture>stairs-clinic/images/055.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>27</pitch><hfov>63</hfov></camera>
  <subject>stairs down</subject>
  <goal_position><x>0.300</x><y>0.360</y></goal_position>
  <dest><simple>The landing below.</simple><complex/></dest>
  <left><simple>A railing below.</simple><complex/></left>
  <right><simple>A wall with a handrail.</simple><complex/></right>
  <path><simple>Stairs lead down.</simple><complex/></path>
  <recommend>Stop at the top step.<decision>stop</decision></recommend>
</annotation>
