<annotation version="1">
  <picture>camvid/images/Seq05VD_f01920.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>1.4</pitch><hfov>58</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.580</x><y>0.780</y></goal_position>
  <dest><simple>The front of a cycle box.</simple><complex/></dest>
  <left><simple>A kerb and the footway.</simple><complex/></left>
  <right><simple>The other lane.</simple><complex/></right>
  <path><simple>Road with a painted bicycle.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
