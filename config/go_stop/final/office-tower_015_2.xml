<annotation version="1">
  <picture>office-tower/images/015.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>-2.2</pitch><hfov>68</hfov></camera>
  <subject>glass</subject>
  <goal_position><x>0.220</x><y>0.840</y></goal_position>
  <dest><simple>An office behind glass.</simple><complex/></dest>
  <left><simple>A glass wall.</simple><complex/></left>
  <right><simple>A dark frame.</simple><complex/></right>
  <path><simple>A glass wall blocks it.</simple><complex/></path>
  <recommend>Stop before the glass.<decision>stop</decision></recommend>
</annotation>
