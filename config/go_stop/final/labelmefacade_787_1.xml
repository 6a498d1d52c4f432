<annotation version="1">
  <picture>labelmefacade/images/787.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.9</pitch><hfov>52</hfov></camera>
  <subject>bollard</subject>
  <goal_position><x>0.250</x><y>0.820</y></goal_position>
  <dest><simple>The edge of the footway.</simple><complex/></dest>
  <left><simple>The road.</simple><complex/></left>
  <right><simple>Stone pillars.</simple><complex/></right>
  <path><simple>A row of bollards.</simple><complex/></path>
  <recommend>Stop at the bollards.<decision>stop</decision></recommend>
</annotation>
