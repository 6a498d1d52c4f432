<annotation version="1">
  <picture>sidewalk-sequence/images/frame0024.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>4.5</pitch><hfov>60</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.560</x><y>0.530</y></goal_position>
  <dest><simple>The footway beside the bins.</simple><complex/></dest>
  <left><simple>A parked van.</simple><complex/></left>
  <right><simple>Wheeled bins, close by.</simple><complex/></right>
  <path><simple>Clear concrete slabs.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
