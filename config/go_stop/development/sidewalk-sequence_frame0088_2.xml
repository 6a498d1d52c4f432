<annotation version="1">
  <picture>sidewalk-sequence/images/frame0088.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>1</pitch><hfov>60</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.100</x><y>0.580</y></goal_position>
  <dest><simple>The ground behind a cycle rack.</simple><complex/></dest>
  <left><simple>The road.</simple><complex/></left>
  <right><simple>The open footway.</simple><complex/></right>
  <path><simple>A thin metal hoop.</simple><complex/></path>
  <recommend>Stop at the rack.<decision>stop</decision></recommend>
</annotation>
