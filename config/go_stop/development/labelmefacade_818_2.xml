<annotation version="1">
  <picture>labelmefacade/images/818.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>1.7</pitch><hfov>52</hfov></camera>
  <subject>wall</subject>
  <goal_position><x>0.350</x><y>0.750</y></goal_position>
  <dest><simple>The front of a house.</simple><complex/></dest>
  <left><simple>More of the wall.</simple><complex/></left>
  <right><simple>The open footway.</simple><complex/></right>
  <path><simple>A blue and white wall.</simple><complex/></path>
  <recommend>Stop at the wall.<decision>stop</decision></recommend>
</annotation>
