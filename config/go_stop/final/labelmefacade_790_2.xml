<annotation version="1">
  <picture>labelmefacade/images/790.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.5</pitch><hfov>52</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.120</x><y>0.800</y></goal_position>
  <dest><simple>The pedestrian street ahead.</simple><complex/></dest>
  <left><simple>More paving.</simple><complex/></left>
  <right><simple>Shop fronts.</simple><complex/></right>
  <path><simple>Patterned paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
