<annotation version="1">
  <picture>camvid/images/0006R0_f02610.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>1</pitch><hfov>58</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.520</x><y>0.660</y></goal_position>
  <dest><simple>The car park lane.</simple><complex/></dest>
  <left><simple>A shopper with a trolley.</simple><complex/></left>
  <right><simple>Parked cars.</simple><complex/></right>
  <path><simple>Asphalt with a long shadow.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
