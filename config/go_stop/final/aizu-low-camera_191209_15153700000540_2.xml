<annotation version="1">
  <picture>aizu-low-camera/images/191209_15153700000540.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>14.4</pitch><hfov>69</hfov></camera>
  <subject>bollard</subject>
  <goal_position><x>0.330</x><y>0.360</y></goal_position>
  <dest><simple>The edge of the lane.</simple><complex/></dest>
  <left><simple>A sign and a chain.</simple><complex/></left>
  <right><simple>Leaves and white paint.</simple><complex/></right>
  <path><simple>A post left of centre.</simple><complex/></path>
  <recommend>Stop at the post.<decision>stop</decision></recommend>
</annotation>
