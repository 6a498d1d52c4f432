<annotation version="1">
  <picture>aizu-low-camera/images/200425_17443800001080.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>9.3</pitch><hfov>69</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.880</x><y>0.440</y></goal_position>
  <dest><simple>The edge of a lawn.</simple><complex/></dest>
  <left><simple>Empty parking bays.</simple><complex/></left>
  <right><simple>A drain and grass.</simple><complex/></right>
  <path><simple>A concrete wheel stop.</simple><complex/></path>
  <recommend>Stop at the wheel stop.<decision>stop</decision></recommend>
</annotation>
