<annotation version="1">
  <picture>corners-sf/images/25.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>1.6</pitch><hfov>63</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.500</x><y>0.670</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>A house and a gate.</simple><complex/></left>
  <right><simple>A sign pole.</simple><complex/></right>
  <path><simple>Clear concrete slabs.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
