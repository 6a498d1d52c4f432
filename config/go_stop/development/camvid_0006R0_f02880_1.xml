<annotation version="1">
  <picture>camvid/images/0006R0_f02880.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>0.5</pitch><hfov>58</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.500</x><y>0.650</y></goal_position>
  <dest><simple>The lane before a shop.</simple><complex/></dest>
  <left><simple>A parked car.</simple><complex/></left>
  <right><simple>Open asphalt.</simple><complex/></right>
  <path><simple>A person crossing.</simple><complex/></path>
  <recommend>Stop for the person.<decision>stop</decision></recommend>
</annotation>
