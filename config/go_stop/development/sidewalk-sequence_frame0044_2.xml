<annotation version="1">
  <picture>sidewalk-sequence/images/frame0044.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>3</pitch><hfov>60</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.620</x><y>0.580</y></goal_position>
  <dest><simple>The footway past the bins.</simple><complex/></dest>
  <left><simple>The open footway.</simple><complex/></left>
  <right><simple>Blue bins, close by.</simple><complex/></right>
  <path><simple>Clear concrete slabs.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
