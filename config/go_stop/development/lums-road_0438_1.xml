<annotation version="1">
  <picture>lums-road/images/0438.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.15</height><pitch>10.2</pitch><hfov>62</hfov></camera>
  <subject>lane</subject>
  <goal_position><x>0.500</x><y>0.480</y></goal_position>
  <dest><simple>The car park ahead.</simple><complex/></dest>
  <left><simple>Parked vans.</simple><complex/></left>
  <right><simple>Open asphalt.</simple><complex/></right>
  <path><simple>Asphalt with dark stains.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
