<annotation version="1">
  <picture>stairs-france/images/56.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>18</pitch><hfov>35</hfov></camera>
  <subject>stairs up</subject>
  <goal_position><x>0.420</x><y>0.480</y></goal_position>
  <dest><simple>An open staircase.</simple><complex/></dest>
  <left><simple>Metal beams.</simple><complex/></left>
  <right><simple>A handrail.</simple><complex/></right>
  <path><simple>Asphalt, then steps going up.</simple><complex/></path>
  <recommend>Stop at the steps.<decision>stop</decision></recommend>
</annotation>
