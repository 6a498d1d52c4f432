<annotation version="1">
  <picture>nyu-depth-v2/images/0459.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.36</height><pitch>16.6</pitch><hfov>63.3</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.420</x><y>0.580</y></goal_position>
  <dest><simple>The floor by a window.</simple><complex/></dest>
  <left><simple>Sunlit floor.</simple><complex/></left>
  <right><simple>A shelf unit.</simple><complex/></right>
  <path><simple>A chair and shelves block it.</simple><complex/></path>
  <recommend>Stop before the chair.<decision>stop</decision></recommend>
</annotation>
