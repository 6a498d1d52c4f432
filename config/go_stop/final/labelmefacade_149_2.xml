<annotation version="1">
  <picture>labelmefacade/images/149.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>3.8</pitch><hfov>52</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.660</x><y>0.660</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>A tree and a postbox.</simple><complex/></left>
  <right><simple>A brick wall.</simple><complex/></right>
  <path><simple>Clear brick paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
