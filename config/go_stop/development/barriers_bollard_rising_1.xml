<annotation version="1">
  <picture>barriers/images/bollard_rising.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>32.7</pitch><hfov>30</hfov></camera>
  <subject>bollard</subject>
  <goal_position><x>0.500</x><y>0.250</y></goal_position>
  <dest><simple>The paving behind a bollard.</simple><complex/></dest>
  <left><simple>Open paving.</simple><complex/></left>
  <right><simple>Open paving.</simple><complex/></right>
  <path><simple>A steel bollard.</simple><complex/></path>
  <recommend>Stop at the bollard.<decision>stop</decision></recommend>
</annotation>
