<annotation version="1">
  <picture>lums-road/images/0451.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.15</height><pitch>11.7</pitch><hfov>62</hfov></camera>
  <subject>fence</subject>
  <goal_position><x>0.500</x><y>0.420</y></goal_position>
  <dest><simple>The yard behind a gate.</simple><complex/></dest>
  <left><simple>More of the gate.</simple><complex/></left>
  <right><simple>More of the gate.</simple><complex/></right>
  <path><simple>A closed lattice gate.</simple><complex/></path>
  <recommend>Stop at the gate.<decision>stop</decision></recommend>
</annotation>
