<annotation version="1">
  <picture>aizu-low-camera/images/191209_15293600011610.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>11.9</pitch><hfov>69</hfov></camera>
  <subject>grass</subject>
  <goal_position><x>0.850</x><y>0.380</y></goal_position>
  <dest><simple>A stubble field.</simple><complex/></dest>
  <left><simple>A paved path.</simple><complex/></left>
  <right><simple>More of the field.</simple><complex/></right>
  <path><simple>A drain, then soil.</simple><complex/></path>
  <recommend>Stop before the field.<decision>stop</decision></recommend>
</annotation>
