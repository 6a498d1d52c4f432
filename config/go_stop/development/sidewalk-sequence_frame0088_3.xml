<annotation version="1">
  <picture>sidewalk-sequence/images/frame0088.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>1</pitch><hfov>60</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.330</x><y>0.620</y></goal_position>
  <dest><simple>The footway beside the racks.</simple><complex/></dest>
  <left><simple>A cycle rack, close by.</simple><complex/></left>
  <right><simple>The open footway.</simple><complex/></right>
  <path><simple>Clear concrete slabs.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
