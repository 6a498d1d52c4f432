<annotation version="1">
  <picture>siftflow/images/insidecity_gre511.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-7.7</pitch><hfov>55</hfov></camera>
  <subject>grass</subject>
  <goal_position><x>0.800</x><y>0.820</y></goal_position>
  <dest><simple>A lawn.</simple><complex/></dest>
  <left><simple>A paved drive.</simple><complex/></left>
  <right><simple>More grass.</simple><complex/></right>
  <path><simple>Grass all the way.</simple><complex/></path>
  <recommend>Stop before the grass.<decision>stop</decision></recommend>
</annotation>
