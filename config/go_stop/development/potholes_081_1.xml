<annotation version="1">
  <picture>potholes/images/081.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>39.6</pitch><hfov>45</hfov></camera>
  <subject>pothole</subject>
  <goal_position><x>0.500</x><y>0.200</y></goal_position>
  <dest><simple>The road beyond a pothole.</simple><complex/></dest>
  <left><simple>Cracked asphalt.</simple><complex/></left>
  <right><simple>Cracked asphalt.</simple><complex/></right>
  <path><simple>A deep pothole with water.</simple><complex/></path>
  <recommend>Stop at the pothole.<decision>stop</decision></recommend>
</annotation>
