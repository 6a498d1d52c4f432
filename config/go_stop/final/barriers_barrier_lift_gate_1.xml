<annotation version="1">
  <picture>barriers/images/barrier_lift_gate.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>14</pitch><hfov>45</hfov></camera>
  <subject>fence</subject>
  <goal_position><x>0.400</x><y>0.550</y></goal_position>
  <dest><simple>A dark garage entrance.</simple><complex/></dest>
  <left><simple>The end of the arm.</simple><complex/></left>
  <right><simple>An orange housing.</simple><complex/></right>
  <path><simple>A lowered barrier arm.</simple><complex/></path>
  <recommend>Stop at the barrier.<decision>stop</decision></recommend>
</annotation>
