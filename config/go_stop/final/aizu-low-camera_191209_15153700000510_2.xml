<annotation version="1">
  <picture>aizu-low-camera/images/191209_15153700000510.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>14</pitch><hfov>69</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.060</x><y>0.420</y></goal_position>
  <dest><simple>The foot of a sign.</simple><complex/></dest>
  <left><simple>The edge of the sign.</simple><complex/></left>
  <right><simple>Fallen leaves.</simple><complex/></right>
  <path><simple>A post and a sign base.</simple><complex/></path>
  <recommend>Stop at the post.<decision>stop</decision></recommend>
</annotation>
