<annotation version="1">
  <picture>office-tower/images/097.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>6.5</pitch><hfov>68</hfov></camera>
  <subject>door</subject>
  <goal_position><x>0.840</x><y>0.840</y></goal_position>
  <dest><simple>A closed white door.</simple><complex/></dest>
  <left><simple>A glass wall.</simple><complex/></left>
  <right><simple>A dark frame.</simple><complex/></right>
  <path><simple>The door is closed.</simple><complex/></path>
  <recommend>Stop before the door.<decision>stop</decision></recommend>
</annotation>
