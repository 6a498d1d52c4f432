<annotation version="1">
  <picture>camvid/images/Seq05VD_f03540.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>-2.4</pitch><hfov>58</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.600</x><y>0.750</y></goal_position>
  <dest><simple>The road ahead.</simple><complex/></dest>
  <left><simple>A footway and a mural.</simple><complex/></left>
  <right><simple>The other lane.</simple><complex/></right>
  <path><simple>Asphalt beside a white line.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
