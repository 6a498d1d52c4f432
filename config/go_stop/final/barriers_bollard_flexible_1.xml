<annotation version="1">
  <picture>barriers/images/bollard_flexible.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>38.7</pitch><hfov>40</hfov></camera>
  <subject>bollard</subject>
  <goal_position><x>0.530</x><y>0.350</y></goal_position>
  <dest><simple>The asphalt behind a bollard.</simple><complex/></dest>
  <left><simple>A fallen leaf.</simple><complex/></left>
  <right><simple>A white line.</simple><complex/></right>
  <path><simple>A red and white bollard.</simple><complex/></path>
  <recommend>Stop at the bollard.<decision>stop</decision></recommend>
</annotation>
