<annotation version="1">
  <picture>labelmefacade/images/141.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>2.9</pitch><hfov>52</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.520</x><y>0.780</y></goal_position>
  <dest><simple>A bay before a parked car.</simple><complex/></dest>
  <left><simple>The open road.</simple><complex/></left>
  <right><simple>A kerb and a bicycle.</simple><complex/></right>
  <path><simple>Clear asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
