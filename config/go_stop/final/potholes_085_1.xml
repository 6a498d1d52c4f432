<annotation version="1">
  <picture>potholes/images/085.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.2</height><pitch>15.5</pitch><hfov>40</hfov></camera>
  <subject>pothole</subject>
  <goal_position><x>0.320</x><y>0.680</y></goal_position>
  <dest><simple>The road before a car.</simple><complex/></dest>
  <left><simple>Worn asphalt.</simple><complex/></left>
  <right><simple>A dark patch.</simple><complex/></right>
  <path><simple>A small pothole.</simple><complex/></path>
  <recommend>Stop at the pothole.<decision>stop</decision></recommend>
</annotation>
