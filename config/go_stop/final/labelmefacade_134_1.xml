<annotation version="1">
  <picture>labelmefacade/images/134.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>3.3</pitch><hfov>52</hfov></camera>
  <subject>kerb</subject>
  <goal_position><x>0.500</x><y>0.680</y></goal_position>
  <dest><simple>The side road.</simple><complex/></dest>
  <left><simple>The road.</simple><complex/></left>
  <right><simple>A cabinet and a wall.</simple><complex/></right>
  <path><simple>Footway, then the road.</simple><complex/></path>
  <recommend>Stop at the kerb.<decision>stop</decision></recommend>
</annotation>
