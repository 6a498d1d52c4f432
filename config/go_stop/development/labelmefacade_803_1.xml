<annotation version="1">
  <picture>labelmefacade/images/803.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-3.3</pitch><hfov>52</hfov></camera>
  <subject>lane</subject>
  <goal_position><x>0.200</x><y>0.850</y></goal_position>
  <dest><simple>The road before a crosswalk.</simple><complex/></dest>
  <left><simple>The open road.</simple><complex/></left>
  <right><simple>A kerb and the footway.</simple><complex/></right>
  <path><simple>Clear asphalt.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
