<annotation version="1">
  <picture>aizu-low-camera/images/191209_15153700001080.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.58</height><pitch>10.6</pitch><hfov>69</hfov></camera>
  <subject>vehicle</subject>
  <goal_position><x>0.440</x><y>0.340</y></goal_position>
  <dest><simple>A parking bay.</simple><complex/></dest>
  <left><simple>A white car.</simple><complex/></left>
  <right><simple>A leafy lane.</simple><complex/></right>
  <path><simple>A parked red car.</simple><complex/></path>
  <recommend>Stop at the car.<decision>stop</decision></recommend>
</annotation>
