<annotation version="1">
  <picture>labelmefacade/images/833.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.5</pitch><hfov>52</hfov></camera>
  <subject>bollard</subject>
  <goal_position><x>0.560</x><y>0.800</y></goal_position>
  <dest><simple>The ground behind a bollard.</simple><complex/></dest>
  <left><simple>Open paving.</simple><complex/></left>
  <right><simple>A wooden door.</simple><complex/></right>
  <path><simple>A low stone bollard.</simple><complex/></path>
  <recommend>Stop at the bollard.<decision>stop</decision></recommend>
</annotation>
