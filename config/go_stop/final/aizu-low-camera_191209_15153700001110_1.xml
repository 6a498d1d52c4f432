<annotation version="1">
  <picture>aizu-low-camera/images/191209_15153700001110.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.58</height><pitch>11</pitch><hfov>69</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.620</x><y>0.360</y></goal_position>
  <dest><simple>The lane beside parked cars.</simple><complex/></dest>
  <left><simple>A white car, close by.</simple><complex/></left>
  <right><simple>The open lane.</simple><complex/></right>
  <path><simple>Asphalt with fallen leaves.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
