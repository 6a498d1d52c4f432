<annotation version="1">
  <picture>office-tower/images/009.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>5.6</pitch><hfov>68</hfov></camera>
  <subject>pole</subject>
  <goal_position><x>0.290</x><y>0.560</y></goal_position>
  <dest><simple>The hall behind a pillar.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>A backpack and tables.</simple><complex/></right>
  <path><simple>A white pillar blocks it.</simple><complex/></path>
  <recommend>Stop before the pillar.<decision>stop</decision></recommend>
</annotation>
