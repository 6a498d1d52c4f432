<annotation version="1">
  <picture>sidewalk-sequence/images/frame0044.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>3</pitch><hfov>60</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.450</x><y>0.540</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>The road.</simple><complex/></left>
  <right><simple>Blue bins and a wall.</simple><complex/></right>
  <path><simple>Clear concrete slabs.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
