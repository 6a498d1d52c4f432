<annotation version="1">
  <picture>aizu-low-camera/images/200425_17552200000510.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>10.6</pitch><hfov>69</hfov></camera>
  <subject>rider</subject>
  <goal_position><x>0.750</x><y>0.440</y></goal_position>
  <dest><simple>A bicycle shelter.</simple><complex/></dest>
  <left><simple>A paved passage.</simple><complex/></left>
  <right><simple>The shelter's wall.</simple><complex/></right>
  <path><simple>Parked bicycles.</simple><complex/></path>
  <recommend>Stop at the bicycles.<decision>stop</decision></recommend>
</annotation>
