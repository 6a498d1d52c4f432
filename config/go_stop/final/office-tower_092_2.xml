<annotation version="1">
  <picture>office-tower/images/092.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>5.6</pitch><hfov>68</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.280</x><y>0.740</y></goal_position>
  <dest><simple>The carpet by the wall.</simple><complex/></dest>
  <left><simple>A glass wall.</simple><complex/></left>
  <right><simple>The corridor.</simple><complex/></right>
  <path><simple>A thin yellow stand blocks it.</simple><complex/></path>
  <recommend>Stop before the stand.<decision>stop</decision></recommend>
</annotation>
