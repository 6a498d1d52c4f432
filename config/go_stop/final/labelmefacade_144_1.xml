<annotation version="1">
  <picture>labelmefacade/images/144.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>3.3</pitch><hfov>52</hfov></camera>
  <subject>lane</subject>
  <goal_position><x>0.500</x><y>0.680</y></goal_position>
  <dest><simple>The street ahead.</simple><complex/></dest>
  <left><simple>A man walking.</simple><complex/></left>
  <right><simple>A man, farther on.</simple><complex/></right>
  <path><simple>Clear asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
