<annotation version="1">
  <picture>labelmefacade/images/127.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>2.4</pitch><hfov>50</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.370</x><y>0.820</y></goal_position>
  <dest><simple>The footway behind a walker.</simple><complex/></dest>
  <left><simple>A lawn.</simple><complex/></left>
  <right><simple>A kerb and the road.</simple><complex/></right>
  <path><simple>Clear brick paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
