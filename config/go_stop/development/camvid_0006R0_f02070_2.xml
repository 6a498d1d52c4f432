<annotation version="1">
  <picture>camvid/images/0006R0_f02070.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>1.9</pitch><hfov>58</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.300</x><y>0.640</y></goal_position>
  <dest><simple>The car park lane.</simple><complex/></dest>
  <left><simple>A painted line.</simple><complex/></left>
  <right><simple>Standing signs.</simple><complex/></right>
  <path><simple>Asphalt with long shadows.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
