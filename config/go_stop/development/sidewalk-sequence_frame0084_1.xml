<annotation version="1">
  <picture>sidewalk-sequence/images/frame0084.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>2</pitch><hfov>60</hfov></camera>
  <subject>cover</subject>
  <goal_position><x>0.470</x><y>0.600</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>Cycle racks.</simple><complex/></left>
  <right><simple>A pale wall.</simple><complex/></right>
  <path><simple>Slabs with a small cover.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
