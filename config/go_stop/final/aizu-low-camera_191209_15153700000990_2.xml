<annotation version="1">
  <picture>aizu-low-camera/images/191209_15153700000990.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.58</height><pitch>10.6</pitch><hfov>69</hfov></camera>
  <subject>lane</subject>
  <goal_position><x>0.720</x><y>0.370</y></goal_position>
  <dest><simple>The middle of the lane.</simple><complex/></dest>
  <left><simple>Leaves and parked cars.</simple><complex/></left>
  <right><simple>The open lane.</simple><complex/></right>
  <path><simple>Asphalt with some straw.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
