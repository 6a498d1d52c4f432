<annotation version="1">
  <picture>aizu-low-camera/images/200425_17552200000510.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>10.6</pitch><hfov>69</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.280</x><y>0.430</y></goal_position>
  <dest><simple>The end of the passage.</simple><complex/></dest>
  <left><simple>A concrete wall.</simple><complex/></left>
  <right><simple>A shelter with bicycles.</simple><complex/></right>
  <path><simple>Clear, dark asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
