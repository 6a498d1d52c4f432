<annotation version="1">
  <picture>camvid/images/Seq05VD_f00840.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>1</pitch><hfov>58</hfov></camera>
  <subject>lane</subject>
  <goal_position><x>0.550</x><y>0.660</y></goal_position>
  <dest><simple>The road ahead.</simple><complex/></dest>
  <left><simple>A footway and houses.</simple><complex/></left>
  <right><simple>The other lane.</simple><complex/></right>
  <path><simple>Clear asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
