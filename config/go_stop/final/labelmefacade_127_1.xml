<annotation version="1">
  <picture>labelmefacade/images/127.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>2.4</pitch><hfov>50</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.320</x><y>0.680</y></goal_position>
  <dest><simple>The footway beyond a walker.</simple><complex/></dest>
  <left><simple>A lawn.</simple><complex/></left>
  <right><simple>The road.</simple><complex/></right>
  <path><simple>A person walking ahead.</simple><complex/></path>
  <recommend>Stop for the person.<decision>stop</decision></recommend>
</annotation>
