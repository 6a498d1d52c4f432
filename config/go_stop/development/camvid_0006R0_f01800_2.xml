<annotation version="1">
  <picture>camvid/images/0006R0_f01800.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>1.4</pitch><hfov>58</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.350</x><y>0.760</y></goal_position>
  <dest><simple>The road before a hedge.</simple><complex/></dest>
  <left><simple>A painted arrow.</simple><complex/></left>
  <right><simple>A wall with a banner.</simple><complex/></right>
  <path><simple>Road crossed by faint shadows.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
