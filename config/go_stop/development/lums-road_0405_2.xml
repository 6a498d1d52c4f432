<annotation version="1">
  <picture>lums-road/images/0405.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.15</height><pitch>10.7</pitch><hfov>62</hfov></camera>
  <subject>grass</subject>
  <goal_position><x>0.100</x><y>0.480</y></goal_position>
  <dest><simple>A bed of soil.</simple><complex/></dest>
  <left><simple>More of the bed.</simple><complex/></left>
  <right><simple>The road.</simple><complex/></right>
  <path><simple>A kerb, then soil.</simple><complex/></path>
  <recommend>Stop at the kerb.<decision>stop</decision></recommend>
</annotation>
