<annotation version="1">
  <picture>paths/images/035.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>-1.2</pitch><hfov>85</hfov></camera>
  <subject>grass</subject>
  <goal_position><x>0.600</x><y>0.700</y></goal_position>
  <dest><simple>A meadow.</simple><complex/></dest>
  <left><simple>A gravel path.</simple><complex/></left>
  <right><simple>More grass.</simple><complex/></right>
  <path><simple>Grass all the way.</simple><complex/></path>
  <recommend>Stop before the grass.<decision>stop</decision></recommend>
</annotation>
