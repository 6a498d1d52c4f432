<annotation version="1">
  <picture>labelmefacade/images/143.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>4.6</pitch><hfov>52</hfov></camera>
  <subject>bollard</subject>
  <goal_position><x>0.460</x><y>0.680</y></goal_position>
  <dest><simple>The road behind a bollard.</simple><complex/></dest>
  <left><simple>A bench.</simple><complex/></left>
  <right><simple>A tree and a car.</simple><complex/></right>
  <path><simple>A stone bollard.</simple><complex/></path>
  <recommend>Stop at the bollard.<decision>stop</decision></recommend>
</annotation>
