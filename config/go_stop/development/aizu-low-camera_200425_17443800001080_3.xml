<annotation version="1">
  <picture>aizu-low-camera/images/200425_17443800001080.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>9.3</pitch><hfov>69</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.450</x><y>0.420</y></goal_position>
  <dest><simple>A bay before a parked car.</simple><complex/></dest>
  <left><simple>Empty parking bays.</simple><complex/></left>
  <right><simple>Concrete wheel stops.</simple><complex/></right>
  <path><simple>Asphalt with painted lines.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
