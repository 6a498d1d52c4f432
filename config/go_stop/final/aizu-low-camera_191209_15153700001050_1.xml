<annotation version="1">
  <picture>aizu-low-camera/images/191209_15153700001050.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.58</height><pitch>10.6</pitch><hfov>69</hfov></camera>
  <subject>leaves</subject>
  <goal_position><x>0.620</x><y>0.350</y></goal_position>
  <dest><simple>The lane ahead.</simple><complex/></dest>
  <left><simple>Parked cars.</simple><complex/></left>
  <right><simple>The open lane.</simple><complex/></right>
  <path><simple>Leaves and straw on asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
