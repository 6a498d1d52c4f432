<annotation version="1">
  <picture>corners-sf/images/08.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>23.4</pitch><hfov>63</hfov></camera>
  <subject>pole</subject>
  <goal_position><x>0.480</x><y>0.480</y></goal_position>
  <dest><simple>The footway behind a pole.</simple><complex/></dest>
  <left><simple>A red alarm post.</simple><complex/></left>
  <right><simple>A parked silver car.</simple><complex/></right>
  <path><simple>A dark metal pole.</simple><complex/></path>
  <recommend>Stop at the pole.<decision>stop</decision></recommend>
</annotation>
