<annotation version="1">
  <picture>office-tower/images/002.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>3.5</pitch><hfov>68</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.640</x><y>0.920</y></goal_position>
  <dest><simple>The lift lobby floor.</simple><complex/></dest>
  <left><simple>A lift.</simple><complex/></left>
  <right><simple>A standing person.</simple><complex/></right>
  <path><simple>Only floor strips lie ahead.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
