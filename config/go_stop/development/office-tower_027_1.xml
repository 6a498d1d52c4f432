<annotation version="1">
  <picture>office-tower/images/027.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>2.2</pitch><hfov>68</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.510</x><y>0.940</y></goal_position>
  <dest><simple>The end of the corridor.</simple><complex/></dest>
  <left><simple>A wall.</simple><complex/></left>
  <right><simple>A doorway.</simple><complex/></right>
  <path><simple>It ends short of the wall.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
