<annotation version="1">
  <picture>labelmefacade/images/818.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>1.7</pitch><hfov>52</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.720</x><y>0.700</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>House fronts.</simple><complex/></left>
  <right><simple>Trees and a green pole.</simple><complex/></right>
  <path><simple>Clear tiled paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
