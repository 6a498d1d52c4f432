<annotation version="1">
  <picture>dhcn-indoor/images/0382.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>11.9</pitch><hfov>65</hfov></camera>
  <subject>wall</subject>
  <goal_position><x>0.720</x><y>0.420</y></goal_position>
  <dest><simple>A white partition.</simple><complex/></dest>
  <left><simple>A cabinet.</simple><complex/></left>
  <right><simple>More partition.</simple><complex/></right>
  <path><simple>A partition wall blocks it.</simple><complex/></path>
  <recommend>Stop before the wall.<decision>stop</decision></recommend>
</annotation>
