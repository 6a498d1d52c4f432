<annotation version="1">
  <picture>paths/images/027.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.2</height><pitch>14.4</pitch><hfov>65</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.420</x><y>0.380</y></goal_position>
  <dest><simple>The street ahead.</simple><complex/></dest>
  <left><simple>A grass verge.</simple><complex/></left>
  <right><simple>Parked cars, farther on.</simple><complex/></right>
  <path><simple>Shiny cobbles.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
