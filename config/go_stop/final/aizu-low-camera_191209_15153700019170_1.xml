<annotation version="1">
  <picture>aizu-low-camera/images/191209_15153700019170.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>11</pitch><hfov>69</hfov></camera>
  <subject>lane</subject>
  <goal_position><x>0.350</x><y>0.340</y></goal_position>
  <dest><simple>The lane ahead.</simple><complex/></dest>
  <left><simple>White road lettering.</simple><complex/></left>
  <right><simple>A cone and fallen leaves.</simple><complex/></right>
  <path><simple>Clear, cracked asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
