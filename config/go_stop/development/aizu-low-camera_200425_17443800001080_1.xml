<annotation version="1">
  <picture>aizu-low-camera/images/200425_17443800001080.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>9.3</pitch><hfov>69</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.300</x><y>0.380</y></goal_position>
  <dest><simple>The middle of the car park.</simple><complex/></dest>
  <left><simple>Empty parking bays.</simple><complex/></left>
  <right><simple>A parked car, farther on.</simple><complex/></right>
  <path><simple>Asphalt with painted lines.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
