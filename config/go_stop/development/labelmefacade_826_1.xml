<annotation version="1">
  <picture>labelmefacade/images/826.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>-2.1</pitch><hfov>52</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.550</x><y>0.780</y></goal_position>
  <dest><simple>The lane ahead.</simple><complex/></dest>
  <left><simple>Parked cars.</simple><complex/></left>
  <right><simple>A narrow footway.</simple><complex/></right>
  <path><simple>Wet, shiny asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
