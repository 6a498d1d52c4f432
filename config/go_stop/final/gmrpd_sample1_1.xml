<annotation version="1">
  <picture>gmrpd/images/sample1.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.5</height><pitch>6.5</pitch><hfov>69</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.450</x><y>0.460</y></goal_position>
  <dest><simple>The far corridor.</simple><complex/></dest>
  <left><simple>A wall.</simple><complex/></left>
  <right><simple>A wall.</simple><complex/></right>
  <path><simple>A bottle stands in it.</simple><complex/></path>
  <recommend>Stop before the bottle.<decision>stop</decision></recommend>
</annotation>
