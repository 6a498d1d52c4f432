<annotation version="1">
  <picture>aizu-low-camera/images/191209_15293600011610.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>11.9</pitch><hfov>69</hfov></camera>
  <subject>cover</subject>
  <goal_position><x>0.330</x><y>0.520</y></goal_position>
  <dest><simple>The path behind a walker.</simple><complex/></dest>
  <left><simple>A grass verge.</simple><complex/></left>
  <right><simple>A field.</simple><complex/></right>
  <path><simple>Asphalt and a drain grate.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
