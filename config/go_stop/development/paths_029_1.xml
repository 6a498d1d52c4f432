<annotation version="1">
  <picture>paths/images/029.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>8</pitch><hfov>65</hfov></camera>
  <subject>lane</subject>
  <goal_position><x>0.420</x><y>0.520</y></goal_position>
  <dest><simple>The street ahead.</simple><complex/></dest>
  <left><simple>A yellow car.</simple><complex/></left>
  <right><simple>A yellow van, farther on.</simple><complex/></right>
  <path><simple>Clear cobbles.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
