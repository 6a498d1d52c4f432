<annotation version="1">
  <picture>lums-road/images/0405.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.15</height><pitch>10.7</pitch><hfov>62</hfov></camera>
  <subject>lane</subject>
  <goal_position><x>0.550</x><y>0.440</y></goal_position>
  <dest><simple>The road ahead.</simple><complex/></dest>
  <left><simple>A kerb and a soil bed.</simple><complex/></left>
  <right><simple>The open road.</simple><complex/></right>
  <path><simple>Clear asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
