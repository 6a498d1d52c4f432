<annotation version="1">
  <picture>stairs-france/images/58.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>35.5</pitch><hfov>35</hfov></camera>
  <subject>stairs down</subject>
  <goal_position><x>0.420</x><y>0.480</y></goal_position>
  <dest><simple>The foot of a staircase.</simple><complex/></dest>
  <left><simple>A red side panel.</simple><complex/></left>
  <right><simple>A red side panel.</simple><complex/></right>
  <path><simple>Metal steps going down.</simple><complex/></path>
  <recommend>Stop at the steps.<decision>stop</decision></recommend>
</annotation>
