<annotation version="1">
  <picture>stairs-clinic/images/002.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.45</height><pitch>26</pitch><hfov>63</hfov></camera>
  <subject>stairs down</subject>
  <goal_position><x>0.550</x><y>0.400</y></goal_position>
  <dest><simple>The hall below.</simple><complex/></dest>
  <left><simple>A glass railing.</simple><complex/></left>
  <right><simple>A wooden wall.</simple><complex/></right>
  <path><simple>Stairs lead down.</simple><complex/></path>
  <recommend>Stop at the top step.<decision>stop</decision></recommend>
</annotation>
