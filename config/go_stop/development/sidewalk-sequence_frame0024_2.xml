<annotation version="1">
  <picture>sidewalk-sequence/images/frame0024.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>4.5</pitch><hfov>60</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.780</x><y>0.510</y></goal_position>
  <dest><simple>A row of bins.</simple><complex/></dest>
  <left><simple>The open footway.</simple><complex/></left>
  <right><simple>A black bin.</simple><complex/></right>
  <path><simple>Blue wheeled bins.</simple><complex/></path>
  <recommend>Stop at the bins.<decision>stop</decision></recommend>
</annotation>
