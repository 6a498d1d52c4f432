<annotation version="1">
  <picture>dhcn-indoor/images/0442.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>16</pitch><hfov>65</hfov></camera>
  <subject>vegetation</subject>
  <goal_position><x>0.060</x><y>0.520</y></goal_position>
  <dest><simple>The floor behind a plant.</simple><complex/></dest>
  <left><simple>A railing.</simple><complex/></left>
  <right><simple>The corridor.</simple><complex/></right>
  <path><simple>A potted plant blocks it.</simple><complex/></path>
  <recommend>Stop before the plant.<decision>stop</decision></recommend>
</annotation>
