<annotation version="1">
  <picture>camvid/images/Seq05VD_f04080.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>1</pitch><hfov>58</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.550</x><y>0.660</y></goal_position>
  <dest><simple>The road ahead.</simple><complex/></dest>
  <left><simple>Parked cars.</simple><complex/></left>
  <right><simple>A car in the other lane.</simple><complex/></right>
  <path><simple>Asphalt between zigzag lines.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
