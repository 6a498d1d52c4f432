<annotation version="1">
  <picture>aizu-low-camera/images/191209_15153700000840.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.58</height><pitch>11</pitch><hfov>69</hfov></camera>
  <subject>leaves</subject>
  <goal_position><x>0.680</x><y>0.340</y></goal_position>
  <dest><simple>The lane ahead.</simple><complex/></dest>
  <left><simple>Parked cars.</simple><complex/></left>
  <right><simple>The open lane.</simple><complex/></right>
  <path><simple>Asphalt with fallen leaves.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
