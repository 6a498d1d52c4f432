<annotation version="1">
  <picture>office-tower/images/087.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>9.1</pitch><hfov>68</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.400</x><y>0.760</y></goal_position>
  <dest><simple>The wall behind the bins.</simple><complex/></dest>
  <left><simple>A dark panel.</simple><complex/></left>
  <right><simple>The corridor.</simple><complex/></right>
  <path><simple>Recycling bins block it.</simple><complex/></path>
  <recommend>Stop before the bins.<decision>stop</decision></recommend>
</annotation>
