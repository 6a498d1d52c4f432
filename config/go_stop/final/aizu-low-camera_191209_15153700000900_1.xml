<annotation version="1">
  <picture>aizu-low-camera/images/191209_15153700000900.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.58</height><pitch>11</pitch><hfov>69</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.580</x><y>0.340</y></goal_position>
  <dest><simple>The lane beside parked cars.</simple><complex/></dest>
  <left><simple>A black car, close by.</simple><complex/></left>
  <right><simple>The open lane.</simple><complex/></right>
  <path><simple>Asphalt with fallen leaves.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
