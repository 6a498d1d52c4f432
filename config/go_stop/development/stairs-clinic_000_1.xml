<annotation version="1">
  <picture>stairs-clinic/images/000.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.45</height><pitch>28</pitch><hfov>63</hfov></camera>
  <subject>stairs down</subject>
  <goal_position><x>0.510</x><y>0.300</y></goal_position>
  <dest><simple>The floor below.</simple><complex/></dest>
  <left><simple>A glass railing.</simple><complex/></left>
  <right><simple>A glass railing.</simple><complex/></right>
  <path><simple>Stairs lead down.</simple><complex/></path>
  <recommend>Stop at the top step.<decision>stop</decision></recommend>
</annotation>
