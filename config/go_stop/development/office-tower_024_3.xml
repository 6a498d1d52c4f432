<annotation version="1">
  <picture>office-tower/images/024.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>7.4</pitch><hfov>68</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.200</x><y>0.880</y></goal_position>
  <dest><simple>The floor near a lift.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>A lift.</simple><complex/></right>
  <path><simple>It ends beside the lift.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
