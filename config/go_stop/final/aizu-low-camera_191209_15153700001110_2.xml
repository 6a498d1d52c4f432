<annotation version="1">
  <picture>aizu-low-camera/images/191209_15153700001110.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.58</height><pitch>11</pitch><hfov>69</hfov></camera>
  <subject>vehicle</subject>
  <goal_position><x>0.250</x><y>0.420</y></goal_position>
  <dest><simple>The side of a car.</simple><complex/></dest>
  <left><simple>The car's door.</simple><complex/></left>
  <right><simple>A leafy lane.</simple><complex/></right>
  <path><simple>A parked white car.</simple><complex/></path>
  <recommend>Stop at the car.<decision>stop</decision></recommend>
</annotation>
