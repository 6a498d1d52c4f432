<annotation version="1">
  <picture>siftflow/images/insidecity_gre304.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-3.1</pitch><hfov>48</hfov></camera>
  <subject>door</subject>
  <goal_position><x>0.330</x><y>0.755</y></goal_position>
  <dest><simple>A glazed door.</simple><complex/></dest>
  <left><simple>A pale wall.</simple><complex/></left>
  <right><simple>Another door.</simple><complex/></right>
  <path><simple>A closed door.</simple><complex/></path>
  <recommend>Stop at the door.<decision>stop</decision></recommend>
</annotation>
