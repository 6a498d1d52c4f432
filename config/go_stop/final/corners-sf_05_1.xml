<annotation version="1">
  <picture>corners-sf/images/05.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>28.9</pitch><hfov>63</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.650</x><y>0.150</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>A parked white car.</simple><complex/></left>
  <right><simple>Open footway.</simple><complex/></right>
  <path><simple>Slabs in sun and shadow.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
