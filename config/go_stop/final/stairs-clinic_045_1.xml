<annotation version="1">
  <picture>stairs-clinic/images/045.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.45</height><pitch>45</pitch><hfov>63</hfov></camera>
  <subject>stairs down</subject>
  <goal_position><x>0.520</x><y>0.320</y></goal_position>
  <dest><simple>The landing below.</simple><complex/></dest>
  <left><simple>A white railing.</simple><complex/></left>
  <right><simple>A wall.</simple><complex/></right>
  <path><simple>Stairs lead down.</simple><complex/></path>
  <recommend>Stop at the top step.<decision>stop</decision></recommend>
</annotation>
