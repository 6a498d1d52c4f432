<annotation version="1">
  <picture>corners-sf/images/24.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>0</pitch><hfov>63</hfov></camera>
  <subject>wall</subject>
  <goal_position><x>0.300</x><y>0.700</y></goal_position>
  <dest><simple>A bay window.</simple><complex/></dest>
  <left><simple>More footway.</simple><complex/></left>
  <right><simple>A hedge.</simple><complex/></right>
  <path><simple>A white house wall.</simple><complex/></path>
  <recommend>Stop at the wall.<decision>stop</decision></recommend>
</annotation>
