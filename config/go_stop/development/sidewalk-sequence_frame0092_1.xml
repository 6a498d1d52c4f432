<annotation version="1">
  <picture>sidewalk-sequence/images/frame0092.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>1</pitch><hfov>60</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.420</x><y>0.580</y></goal_position>
  <dest><simple>The footway before the corner.</simple><complex/></dest>
  <left><simple>A fire hydrant.</simple><complex/></left>
  <right><simple>Parked cars.</simple><complex/></right>
  <path><simple>Clear concrete slabs.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
