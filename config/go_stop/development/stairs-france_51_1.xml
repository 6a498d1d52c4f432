<annotation version="1">
  <picture>stairs-france/images/51.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.45</height><pitch>32</pitch><hfov>52</hfov></camera>
  <subject>stairs up</subject>
  <goal_position><x>0.500</x><y>0.180</y></goal_position>
  <dest><simple>A raised shiny floor.</simple><complex/></dest>
  <left><simple>Steps.</simple><complex/></left>
  <right><simple>Steps.</simple><complex/></right>
  <path><simple>Two low steps lead up.</simple><complex/></path>
  <recommend>Stop at the first step.<decision>stop</decision></recommend>
</annotation>
