<annotation version="1">
  <picture>labelmefacade/images/127.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>2.4</pitch><hfov>50</hfov></camera>
  <subject>kerb</subject>
  <goal_position><x>0.590</x><y>0.690</y></goal_position>
  <dest><simple>The edge of the road.</simple><complex/></dest>
  <left><simple>A brick footway.</simple><complex/></left>
  <right><simple>The road.</simple><complex/></right>
  <path><simple>A kerb along the path.</simple><complex/></path>
  <recommend>Stop at the kerb.<decision>stop</decision></recommend>
</annotation>
