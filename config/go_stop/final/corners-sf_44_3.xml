<annotation version="1">
  <picture>corners-sf/images/44.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>23.8</pitch><hfov>63</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.620</x><y>0.420</y></goal_position>
  <dest><simple>The footway before the steps.</simple><complex/></dest>
  <left><simple>A tree.</simple><complex/></left>
  <right><simple>More footway.</simple><complex/></right>
  <path><simple>Slabs with a grooved strip.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
