<annotation version="1">
  <picture>corners-sf/images/25.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>1.6</pitch><hfov>63</hfov></camera>
  <subject>pole</subject>
  <goal_position><x>0.710</x><y>0.700</y></goal_position>
  <dest><simple>The footway behind a sign.</simple><complex/></dest>
  <left><simple>The open footway.</simple><complex/></left>
  <right><simple>Parked cars.</simple><complex/></right>
  <path><simple>A thin sign pole.</simple><complex/></path>
  <recommend>Stop at the pole.<decision>stop</decision></recommend>
</annotation>
