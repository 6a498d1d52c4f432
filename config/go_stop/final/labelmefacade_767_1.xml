<annotation version="1">
  <picture>labelmefacade/images/767.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-1.7</pitch><hfov>52</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.520</x><y>0.770</y></goal_position>
  <dest><simple>The pedestrian street ahead.</simple><complex/></dest>
  <left><simple>A glass shop front.</simple><complex/></left>
  <right><simple>Doorways.</simple><complex/></right>
  <path><simple>Clear stone paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
