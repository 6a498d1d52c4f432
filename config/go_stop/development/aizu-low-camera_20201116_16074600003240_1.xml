<annotation version="1">
  <picture>aizu-low-camera/images/20201116_16074600003240.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>7.5</pitch><hfov>69</hfov></camera>
  <subject>rider</subject>
  <goal_position><x>0.170</x><y>0.550</y></goal_position>
  <dest><simple>The footway beyond a cyclist.</simple><complex/></dest>
  <left><simple>The road.</simple><complex/></left>
  <right><simple>Clear footway.</simple><complex/></right>
  <path><simple>A cyclist, very near.</simple><complex/></path>
  <recommend>Stop for the cyclist.<decision>stop</decision></recommend>
</annotation>
