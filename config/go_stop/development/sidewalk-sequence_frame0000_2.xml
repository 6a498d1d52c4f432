<annotation version="1">
  <picture>sidewalk-sequence/images/frame0000.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>2</pitch><hfov>60</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.850</x><y>0.620</y></goal_position>
  <dest><simple>A row of bins.</simple><complex/></dest>
  <left><simple>The open footway.</simple><complex/></left>
  <right><simple>More bins.</simple><complex/></right>
  <path><simple>A black wheeled bin.</simple><complex/></path>
  <recommend>Stop at the bins.<decision>stop</decision></recommend>
</annotation>
