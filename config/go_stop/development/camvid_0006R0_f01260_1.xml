<annotation version="1">
  <picture>camvid/images/0006R0_f01260.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>1</pitch><hfov>58</hfov></camera>
  <subject>lane</subject>
  <goal_position><x>0.480</x><y>0.660</y></goal_position>
  <dest><simple>The road ahead.</simple><complex/></dest>
  <left><simple>A grass verge.</simple><complex/></left>
  <right><simple>A grass verge.</simple><complex/></right>
  <path><simple>Clear asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
