<annotation version="1">
  <picture>camvid/images/0006R0_f03690.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>1</pitch><hfov>58</hfov></camera>
  <subject>bollard</subject>
  <goal_position><x>0.870</x><y>0.680</y></goal_position>
  <dest><simple>The footway behind a bollard.</simple><complex/></dest>
  <left><simple>The lane.</simple><complex/></left>
  <right><simple>Shopping trolleys.</simple><complex/></right>
  <path><simple>A kerb, then a bollard.</simple><complex/></path>
  <recommend>Stop before the bollard.<decision>stop</decision></recommend>
</annotation>
