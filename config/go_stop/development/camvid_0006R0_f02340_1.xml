<annotation version="1">
  <picture>camvid/images/0006R0_f02340.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>0.5</pitch><hfov>58</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.450</x><y>0.670</y></goal_position>
  <dest><simple>The car park lane.</simple><complex/></dest>
  <left><simple>A painted arrow.</simple><complex/></left>
  <right><simple>Parked cars.</simple><complex/></right>
  <path><simple>Asphalt with a painted arrow.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
