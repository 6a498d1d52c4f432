<annotation version="1">
  <picture>barriers/images/barrier_gate.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>24.9</pitch><hfov>50</hfov></camera>
  <subject>fence</subject>
  <goal_position><x>0.500</x><y>0.400</y></goal_position>
  <dest><simple>The ground behind a gate.</simple><complex/></dest>
  <left><simple>A gatepost.</simple><complex/></left>
  <right><simple>A gatepost.</simple><complex/></right>
  <path><simple>Ivy, then a closed gate.</simple><complex/></path>
  <recommend>Stop before the gate.<decision>stop</decision></recommend>
</annotation>
