<annotation version="1">
  <picture>office-tower/images/030.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>1.7</pitch><hfov>68</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.590</x><y>0.940</y></goal_position>
  <dest><simple>The floor before a person.</simple><complex/></dest>
  <left><simple>A glass wall.</simple><complex/></left>
  <right><simple>A glossy wall.</simple><complex/></right>
  <path><simple>It ends short of the person.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
