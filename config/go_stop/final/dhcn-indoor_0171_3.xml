<annotation version="1">
  <picture>dhcn-indoor/images/0171.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>19.5</pitch><hfov>65</hfov></camera>
  <subject>fence</subject>
  <goal_position><x>0.140</x><y>0.340</y></goal_position>
  <dest><simple>The space beyond a railing.</simple><complex/></dest>
  <left><simple>More railing.</simple><complex/></left>
  <right><simple>A potted plant.</simple><complex/></right>
  <path><simple>A railing blocks it.</simple><complex/></path>
  <recommend>Stop before the railing.<decision>stop</decision></recommend>
</annotation>
