<annotation version="1">
  <picture>paths/images/041.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>0.7</pitch><hfov>60</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.580</x><y>0.780</y></goal_position>
  <dest><simple>The walkway before an entrance.</simple><complex/></dest>
  <left><simple>A parapet.</simple><complex/></left>
  <right><simple>Two bins.</simple><complex/></right>
  <path><simple>Clear concrete.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
