<annotation version="1">
  <picture>dhcn-indoor/images/0382.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>11.9</pitch><hfov>65</hfov></camera>
  <subject>floor</subject>
  <goal_position><x>0.300</x><y>0.620</y></goal_position>
  <dest><simple>The corridor floor.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>A partition wall.</simple><complex/></right>
  <path><simple>The tiles are clear.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
