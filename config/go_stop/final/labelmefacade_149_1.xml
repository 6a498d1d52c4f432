<annotation version="1">
  <picture>labelmefacade/images/149.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>3.8</pitch><hfov>52</hfov></camera>
  <subject>pole</subject>
  <goal_position><x>0.310</x><y>0.720</y></goal_position>
  <dest><simple>The footway behind a signal pole.</simple><complex/></dest>
  <left><simple>The road.</simple><complex/></left>
  <right><simple>A tree.</simple><complex/></right>
  <path><simple>A yellow signal pole.</simple><complex/></path>
  <recommend>Stop at the pole.<decision>stop</decision></recommend>
</annotation>
