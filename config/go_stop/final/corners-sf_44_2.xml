<annotation version="1">
  <picture>corners-sf/images/44.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>23.8</pitch><hfov>63</hfov></camera>
  <subject>vegetation</subject>
  <goal_position><x>0.220</x><y>0.300</y></goal_position>
  <dest><simple>The footway behind a tree.</simple><complex/></dest>
  <left><simple>More footway.</simple><complex/></left>
  <right><simple>Open footway and steps.</simple><complex/></right>
  <path><simple>A tree in a pit.</simple><complex/></path>
  <recommend>Stop at the tree.<decision>stop</decision></recommend>
</annotation>
