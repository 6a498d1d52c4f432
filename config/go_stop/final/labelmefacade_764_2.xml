<annotation version="1">
  <picture>labelmefacade/images/764.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.5</pitch><hfov>52</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.850</x><y>0.820</y></goal_position>
  <dest><simple>The pedestrian street ahead.</simple><complex/></dest>
  <left><simple>Shop fronts.</simple><complex/></left>
  <right><simple>More paving.</simple><complex/></right>
  <path><simple>Patterned paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
