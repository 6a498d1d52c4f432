<annotation version="1">
  <picture>nyu-depth-v2/images/0456.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.45</height><pitch>24.4</pitch><hfov>63.3</hfov></camera>
  <subject>floor</subject>
  <goal_position><x>0.240</x><y>0.800</y></goal_position>
  <dest><simple>The floor before a wall.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>Potted plants.</simple><complex/></right>
  <path><simple>The wooden floor is clear.</simple><complex/></path>
  <recommend>Walk one step forward.<decision>go</decision></recommend>
</annotation>
