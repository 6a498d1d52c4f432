<annotation version="1">
  <picture>corners-sf/images/06.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>29.7</pitch><hfov>63</hfov></camera>
  <subject>wall</subject>
  <goal_position><x>0.750</x><y>0.150</y></goal_position>
  <dest><simple>A raised flower bed.</simple><complex/></dest>
  <left><simple>The open footway.</simple><complex/></left>
  <right><simple>More of the low wall.</simple><complex/></right>
  <path><simple>A low concrete wall.</simple><complex/></path>
  <recommend>Stop at the wall.<decision>stop</decision></recommend>
</annotation>
