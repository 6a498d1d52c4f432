<annotation version="1">
  <picture>aizu-low-camera/images/20201116_16074600003240.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>7.5</pitch><hfov>69</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.700</x><y>0.480</y></goal_position>
  <dest><simple>A price sign.</simple><complex/></dest>
  <left><simple>The footway.</simple><complex/></left>
  <right><simple>A forecourt.</simple><complex/></right>
  <path><simple>Cones and a wheeled sign.</simple><complex/></path>
  <recommend>Stop at the cones.<decision>stop</decision></recommend>
</annotation>
