<annotation version="1">
  <picture>gmrpd/images/sample1.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.5</height><pitch>6.5</pitch><hfov>69</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.450</x><y>0.680</y></goal_position>
  <dest><simple>The floor before a bottle.</simple><complex/></dest>
  <left><simple>A wall.</simple><complex/></left>
  <right><simple>A wall.</simple><complex/></right>
  <path><simple>It ends short of the bottle.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
