<annotation version="1">
  <picture>office-tower/images/017.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>11.6</pitch><hfov>68</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.440</x><y>0.680</y></goal_position>
  <dest><simple>The edge of the carpet.</simple><complex/></dest>
  <left><simple>A black bin.</simple><complex/></left>
  <right><simple>A glass wall.</simple><complex/></right>
  <path><simple>It passes beside the bin.</simple><complex/></path>
  <recommend>Walk on past the bin.<decision>go</decision></recommend>
</annotation>
