<annotation version="1">
  <picture>legged-robot/images/bahnhofstrasse_raw.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>0</pitch><hfov>90</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.170</x><y>0.650</y></goal_position>
  <dest><simple>The footway beyond a walker.</simple><complex/></dest>
  <left><simple>More people.</simple><complex/></left>
  <right><simple>Open footway.</simple><complex/></right>
  <path><simple>A person crossing, very near.</simple><complex/></path>
  <recommend>Stop for the person.<decision>stop</decision></recommend>
</annotation>
