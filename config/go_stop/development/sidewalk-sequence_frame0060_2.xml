<annotation version="1">
  <picture>sidewalk-sequence/images/frame0060.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>1.5</pitch><hfov>60</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.500</x><y>0.570</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>Cycle racks and the road.</simple><complex/></left>
  <right><simple>A pale wall.</simple><complex/></right>
  <path><simple>Patched concrete slabs.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
