<annotation version="1">
  <picture>sidewalk-sequence/images/frame0060.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>1.5</pitch><hfov>60</hfov></camera>
  <subject>wall</subject>
  <goal_position><x>0.900</x><y>0.560</y></goal_position>
  <dest><simple>The side of a building.</simple><complex/></dest>
  <left><simple>The open footway.</simple><complex/></left>
  <right><simple>More of the wall.</simple><complex/></right>
  <path><simple>A pale wall.</simple><complex/></path>
  <recommend>Stop at the wall.<decision>stop</decision></recommend>
</annotation>
