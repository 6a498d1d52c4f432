<annotation version="1">
  <picture>legged-robot/images/bahnhofstrasse_raw.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>0</pitch><hfov>90</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.600</x><y>0.620</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>A person walking.</simple><complex/></left>
  <right><simple>Shop fronts.</simple><complex/></right>
  <path><simple>Clear, dark asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
