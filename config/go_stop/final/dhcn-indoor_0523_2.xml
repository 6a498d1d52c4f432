<annotation version="1">
  <picture>dhcn-indoor/images/0523.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>15.5</pitch><hfov>65</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.860</x><y>0.360</y></goal_position>
  <dest><simple>The floor behind a cabinet.</simple><complex/></dest>
  <left><simple>The corridor.</simple><complex/></left>
  <right><simple>A partition wall.</simple><complex/></right>
  <path><simple>A cabinet blocks it.</simple><complex/></path>
  <recommend>Stop before the cabinet.<decision>stop</decision></recommend>
</annotation>
