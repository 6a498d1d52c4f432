<annotation version="1">
  <picture>barriers/images/barrier_kissing_gate.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>27.2</pitch><hfov>50</hfov></camera>
  <subject>fence</subject>
  <goal_position><x>0.300</x><y>0.450</y></goal_position>
  <dest><simple>The field behind a gate.</simple><complex/></dest>
  <left><simple>A gatepost.</simple><complex/></left>
  <right><simple>A round metal cage.</simple><complex/></right>
  <path><simple>A wire mesh gate.</simple><complex/></path>
  <recommend>Stop at the gate.<decision>stop</decision></recommend>
</annotation>
