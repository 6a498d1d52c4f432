<annotation version="1">
  <picture>lums-road/images/0453.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.15</height><pitch>11.7</pitch><hfov>62</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.450</x><y>0.700</y></goal_position>
  <dest><simple>The paving before a gate.</simple><complex/></dest>
  <left><simple>Open paving.</simple><complex/></left>
  <right><simple>Open paving.</simple><complex/></right>
  <path><simple>Clear paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
