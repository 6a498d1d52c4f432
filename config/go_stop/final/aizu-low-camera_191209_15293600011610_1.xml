<annotation version="1">
  <picture>aizu-low-camera/images/191209_15293600011610.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>11.9</pitch><hfov>69</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.380</x><y>0.330</y></goal_position>
  <dest><simple>The path beyond a walker.</simple><complex/></dest>
  <left><simple>A grass verge.</simple><complex/></left>
  <right><simple>A drain and a field.</simple><complex/></right>
  <path><simple>A person walking ahead.</simple><complex/></path>
  <recommend>Stop for the person.<decision>stop</decision></recommend>
</annotation>
