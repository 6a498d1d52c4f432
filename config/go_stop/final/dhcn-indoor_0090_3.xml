<annotation version="1">
  <picture>dhcn-indoor/images/0090.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>20</pitch><hfov>65</hfov></camera>
  <subject>floor</subject>
  <goal_position><x>0.850</x><y>0.420</y></goal_position>
  <dest><simple>The hall floor.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>Open floor.</simple><complex/></right>
  <path><simple>The tiles are clear.</simple><complex/></path>
  <recommend>Walk across the hall.<decision>go</decision></recommend>
</annotation>
