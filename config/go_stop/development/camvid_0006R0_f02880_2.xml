<annotation version="1">
  <picture>camvid/images/0006R0_f02880.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>0.5</pitch><hfov>58</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.350</x><y>0.720</y></goal_position>
  <dest><simple>The end of the lane.</simple><complex/></dest>
  <left><simple>A parked car.</simple><complex/></left>
  <right><simple>A person, farther on.</simple><complex/></right>
  <path><simple>Asphalt with a painted triangle.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
