<annotation version="1">
  <picture>aizu-low-camera/images/191231_14393900006480.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>11.4</pitch><hfov>69</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.300</x><y>0.400</y></goal_position>
  <dest><simple>A parking bay.</simple><complex/></dest>
  <left><simple>Wet asphalt.</simple><complex/></left>
  <right><simple>A concrete pillar.</simple><complex/></right>
  <path><simple>Red cones.</simple><complex/></path>
  <recommend>Stop at the cones.<decision>stop</decision></recommend>
</annotation>
