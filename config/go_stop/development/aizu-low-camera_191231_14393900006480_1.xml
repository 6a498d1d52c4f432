<annotation version="1">
  <picture>aizu-low-camera/images/191231_14393900006480.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>11.4</pitch><hfov>69</hfov></camera>
  <subject>pole</subject>
  <goal_position><x>0.580</x><y>0.400</y></goal_position>
  <dest><simple>The ground behind a pillar.</simple><complex/></dest>
  <left><simple>Cones and parked cars.</simple><complex/></left>
  <right><simple>A paved porch.</simple><complex/></right>
  <path><simple>A concrete pillar.</simple><complex/></path>
  <recommend>Stop at the pillar.<decision>stop</decision></recommend>
</annotation>
