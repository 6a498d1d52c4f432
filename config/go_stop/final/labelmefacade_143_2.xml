<annotation version="1">
  <picture>labelmefacade/images/143.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>4.6</pitch><hfov>52</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.220</x><y>0.720</y></goal_position>
  <dest><simple>The footway behind a bench.</simple><complex/></dest>
  <left><simple>Shop fronts.</simple><complex/></left>
  <right><simple>A stone bollard.</simple><complex/></right>
  <path><simple>A wooden bench.</simple><complex/></path>
  <recommend>Stop at the bench.<decision>stop</decision></recommend>
</annotation>
