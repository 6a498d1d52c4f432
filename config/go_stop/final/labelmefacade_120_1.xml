<annotation version="1">
  <picture>labelmefacade/images/120.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-0.8</pitch><hfov>52</hfov></camera>
  <subject>cover</subject>
  <goal_position><x>0.480</x><y>0.810</y></goal_position>
  <dest><simple>The road behind a parked car.</simple><complex/></dest>
  <left><simple>The open road.</simple><complex/></left>
  <right><simple>A crosswalk and the footway.</simple><complex/></right>
  <path><simple>Asphalt with a manhole cover.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
