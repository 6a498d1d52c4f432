<annotation version="1">
  <picture>stairs-france/images/54.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>8.8</pitch><hfov>35</hfov></camera>
  <subject>stairs up</subject>
  <goal_position><x>0.420</x><y>0.550</y></goal_position>
  <dest><simple>A long flight of steps.</simple><complex/></dest>
  <left><simple>A railing.</simple><complex/></left>
  <right><simple>A bank of soil.</simple><complex/></right>
  <path><simple>Metal steps going up.</simple><complex/></path>
  <recommend>Stop at the steps.<decision>stop</decision></recommend>
</annotation>
