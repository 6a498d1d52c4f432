<annotation version="1">
  <picture>office-tower/images/016.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>2.6</pitch><hfov>68</hfov></camera>
  <subject>door</subject>
  <goal_position><x>0.380</x><y>0.700</y></goal_position>
  <dest><simple>A closed white door.</simple><complex/></dest>
  <left><simple>A window.</simple><complex/></left>
  <right><simple>A window.</simple><complex/></right>
  <path><simple>A closed door ends the path.</simple><complex/></path>
  <recommend>Stop before the door.<decision>stop</decision></recommend>
</annotation>
