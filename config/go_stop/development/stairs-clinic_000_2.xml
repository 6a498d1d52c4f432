<annotation version="1">
  <picture>stairs-clinic/images/000.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.45</height><pitch>28</pitch><hfov>63</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.520</x><y>0.920</y></goal_position>
  <dest><simple>The carpeted landing.</simple><complex/></dest>
  <left><simple>A railing post.</simple><complex/></left>
  <right><simple>A railing post.</simple><complex/></right>
  <path><simple>It ends short of the stairs.</simple><complex/></path>
  <recommend>Walk one step forward.<decision>go</decision></recommend>
</annotation>
