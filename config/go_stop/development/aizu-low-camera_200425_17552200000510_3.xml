<annotation version="1">
  <picture>aizu-low-camera/images/200425_17552200000510.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>10.6</pitch><hfov>69</hfov></camera>
  <subject>wall</subject>
  <goal_position><x>0.530</x><y>0.400</y></goal_position>
  <dest><simple>The shelter's corner.</simple><complex/></dest>
  <left><simple>An open passage.</simple><complex/></left>
  <right><simple>Parked bicycles.</simple><complex/></right>
  <path><simple>A concrete wall.</simple><complex/></path>
  <recommend>Stop at the wall.<decision>stop</decision></recommend>
</annotation>
