<annotation version="1">
  <picture>barriers/images/bollard_fixed.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>31.7</pitch><hfov>40</hfov></camera>
  <subject>bollard</subject>
  <goal_position><x>0.500</x><y>0.400</y></goal_position>
  <dest><simple>The path behind a bollard.</simple><complex/></dest>
  <left><simple>Open asphalt.</simple><complex/></left>
  <right><simple>A hedge.</simple><complex/></right>
  <path><simple>A striped bollard.</simple><complex/></path>
  <recommend>Stop at the bollard.<decision>stop</decision></recommend>
</annotation>
