<annotation version="1">
  <picture>aizu-low-camera/images/191231_14393900006480.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>11.4</pitch><hfov>69</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.220</x><y>0.620</y></goal_position>
  <dest><simple>Open ground before the cones.</simple><complex/></dest>
  <left><simple>More wet asphalt.</simple><complex/></left>
  <right><simple>A porch with pillars.</simple><complex/></right>
  <path><simple>Wet, shiny asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
