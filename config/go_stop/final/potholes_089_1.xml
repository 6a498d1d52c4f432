<annotation version="1">
  <picture>potholes/images/089.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>22.3</pitch><hfov>50</hfov></camera>
  <subject>pothole</subject>
  <goal_position><x>0.500</x><y>0.400</y></goal_position>
  <dest><simple>The broken road ahead.</simple><complex/></dest>
  <left><simple>Slush and the kerb.</simple><complex/></left>
  <right><simple>Cracked asphalt.</simple><complex/></right>
  <path><simple>Several potholes with water.</simple><complex/></path>
  <recommend>Stop at the potholes.<decision>stop</decision></recommend>
</annotation>
