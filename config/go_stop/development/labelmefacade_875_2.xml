<annotation version="1">
  <picture>labelmefacade/images/875.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-4.2</pitch><hfov>52</hfov></camera>
  <subject>vehicle</subject>
  <goal_position><x>0.620</x><y>0.850</y></goal_position>
  <dest><simple>The road behind a car.</simple><complex/></dest>
  <left><simple>The footway.</simple><complex/></left>
  <right><simple>Another car.</simple><complex/></right>
  <path><simple>A parked black car.</simple><complex/></path>
  <recommend>Stop at the car.<decision>stop</decision></recommend>
</annotation>
