<annotation version="1">
  <picture>lums-road/images/0419.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.15</height><pitch>11.2</pitch><hfov>62</hfov></camera>
  <subject>lane</subject>
  <goal_position><x>0.350</x><y>0.430</y></goal_position>
  <dest><simple>The road ahead.</simple><complex/></dest>
  <left><simple>The open road.</simple><complex/></left>
  <right><simple>A kerb and the footway.</simple><complex/></right>
  <path><simple>Clear asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
