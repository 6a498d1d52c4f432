<annotation version="1">
  <picture>potholes/images/084.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>42.3</pitch><hfov>45</hfov></camera>
  <subject>pothole</subject>
  <goal_position><x>0.450</x><y>0.150</y></goal_position>
  <dest><simple>The road beyond a pothole.</simple><complex/></dest>
  <left><simple>Worn asphalt.</simple><complex/></left>
  <right><simple>Worn asphalt.</simple><complex/></right>
  <path><simple>A pothole full of water.</simple><complex/></path>
  <recommend>Stop at the pothole.<decision>stop</decision></recommend>
</annotation>
