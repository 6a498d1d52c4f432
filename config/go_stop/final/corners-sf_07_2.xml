<annotation version="1">
  <picture>corners-sf/images/07.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>26.8</pitch><hfov>63</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.400</x><y>0.550</y></goal_position>
  <dest><simple>The footway before a low wall.</simple><complex/></dest>
  <left><simple>The corner of the wall.</simple><complex/></left>
  <right><simple>Open footway.</simple><complex/></right>
  <path><simple>Slabs in deep shadow.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
