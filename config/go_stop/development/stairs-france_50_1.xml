<annotation version="1">
  <picture>stairs-france/images/50.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>30.3</pitch><hfov>52</hfov></camera>
  <subject>stairs up</subject>
  <goal_position><x>0.600</x><y>0.350</y></goal_position>
  <dest><simple>A flight of steps.</simple><complex/></dest>
  <left><simple>A handrail.</simple><complex/></left>
  <right><simple>More steps.</simple><complex/></right>
  <path><simple>Paving, then steps going up.</simple><complex/></path>
  <recommend>Stop at the steps.<decision>stop</decision></recommend>
</annotation>
