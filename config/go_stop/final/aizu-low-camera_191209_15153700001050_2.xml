<annotation version="1">
  <picture>aizu-low-camera/images/191209_15153700001050.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.58</height><pitch>10.6</pitch><hfov>69</hfov></camera>
  <subject>vehicle</subject>
  <goal_position><x>0.280</x><y>0.400</y></goal_position>
  <dest><simple>A car's front wheel.</simple><complex/></dest>
  <left><simple>The front of the car.</simple><complex/></left>
  <right><simple>A leafy lane.</simple><complex/></right>
  <path><simple>A parked white car.</simple><complex/></path>
  <recommend>Stop at the car.<decision>stop</decision></recommend>
</annotation>
