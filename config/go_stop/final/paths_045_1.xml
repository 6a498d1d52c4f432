<annotation version="1">
  <picture>paths/images/045.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>0.7</pitch><hfov>60</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.520</x><y>0.800</y></goal_position>
  <dest><simple>The walkway before lit doors.</simple><complex/></dest>
  <left><simple>A parapet.</simple><complex/></left>
  <right><simple>A parapet.</simple><complex/></right>
  <path><simple>Concrete with a dark strip.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
