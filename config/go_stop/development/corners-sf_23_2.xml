<annotation version="1">
  <picture>corners-sf/images/23.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>-5.3</pitch><hfov>63</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.450</x><y>0.850</y></goal_position>
  <dest><simple>The footway downhill.</simple><complex/></dest>
  <left><simple>Trees and parked cars.</simple><complex/></left>
  <right><simple>A man and a house.</simple><complex/></right>
  <path><simple>Clear slabs in shade.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
