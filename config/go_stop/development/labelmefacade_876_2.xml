<annotation version="1">
  <picture>labelmefacade/images/876.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.1</pitch><hfov>52</hfov></camera>
  <subject>glass</subject>
  <goal_position><x>0.920</x><y>0.850</y></goal_position>
  <dest><simple>A glazed door.</simple><complex/></dest>
  <left><simple>A marble wall.</simple><complex/></left>
  <right><simple>More of the door.</simple><complex/></right>
  <path><simple>A closed glass door.</simple><complex/></path>
  <recommend>Stop at the glass.<decision>stop</decision></recommend>
</annotation>
