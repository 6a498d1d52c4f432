<annotation version="1">
  <picture>sidewalk-sequence/images/frame0052.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>2</pitch><hfov>60</hfov></camera>
  <subject>cover</subject>
  <goal_position><x>0.420</x><y>0.560</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>The road.</simple><complex/></left>
  <right><simple>A bin and a wall.</simple><complex/></right>
  <path><simple>Slabs with a small cover.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
