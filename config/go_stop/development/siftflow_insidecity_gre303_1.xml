<annotation version="1">
  <picture>siftflow/images/insidecity_gre303.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-3.6</pitch><hfov>55</hfov></camera>
  <subject>lane</subject>
  <goal_position><x>0.500</x><y>0.800</y></goal_position>
  <dest><simple>The street before a building.</simple><complex/></dest>
  <left><simple>Open ground.</simple><complex/></left>
  <right><simple>A parked car, farther on.</simple><complex/></right>
  <path><simple>Clear, level ground.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
