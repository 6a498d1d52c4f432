<annotation version="1">
  <picture>office-tower/images/009.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>5.6</pitch><hfov>68</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.120</x><y>0.660</y></goal_position>
  <dest><simple>The hall beside a pillar.</simple><complex/></dest>
  <left><simple>A wall.</simple><complex/></left>
  <right><simple>A white pillar.</simple><complex/></right>
  <path><simple>The shiny floor is clear.</simple><complex/></path>
  <recommend>Walk past the pillar.<decision>go</decision></recommend>
</annotation>
