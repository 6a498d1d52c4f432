<annotation version="1">
  <picture>lums-road/images/0407.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.15</height><pitch>11.2</pitch><hfov>62</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.200</x><y>0.440</y></goal_position>
  <dest><simple>The driveway beyond a man.</simple><complex/></dest>
  <left><simple>A kerb.</simple><complex/></left>
  <right><simple>The road.</simple><complex/></right>
  <path><simple>A man standing ahead.</simple><complex/></path>
  <recommend>Stop for the man.<decision>stop</decision></recommend>
</annotation>
