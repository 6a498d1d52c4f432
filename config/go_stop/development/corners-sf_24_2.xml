<annotation version="1">
  <picture>corners-sf/images/24.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>0</pitch><hfov>63</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.650</x><y>0.880</y></goal_position>
  <dest><simple>The footway before a hedge.</simple><complex/></dest>
  <left><simple>A bay window.</simple><complex/></left>
  <right><simple>More footway.</simple><complex/></right>
  <path><simple>Clear, dark slabs.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
