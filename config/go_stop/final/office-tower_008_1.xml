<annotation version="1">
  <picture>office-tower/images/008.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>2.2</pitch><hfov>68</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.760</x><y>0.760</y></goal_position>
  <dest><simple>A seating area.</simple><complex/></dest>
  <left><simple>The aisle.</simple><complex/></left>
  <right><simple>An armchair.</simple><complex/></right>
  <path><simple>Stools block it.</simple><complex/></path>
  <recommend>Stop before the stools.<decision>stop</decision></recommend>
</annotation>
