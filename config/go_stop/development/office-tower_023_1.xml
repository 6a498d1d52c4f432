<annotation version="1">
  <picture>office-tower/images/023.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>3.9</pitch><hfov>68</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.560</x><y>0.610</y></goal_position>
  <dest><simple>The walkway ahead.</simple><complex/></dest>
  <left><simple>Chairs and seated people.</simple><complex/></left>
  <right><simple>A white bin.</simple><complex/></right>
  <path><simple>It passes between chairs and bin.</simple><complex/></path>
  <recommend>Walk along the walkway.<decision>go</decision></recommend>
</annotation>
