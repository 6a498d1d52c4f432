<annotation version="1">
  <picture>nyu-depth-v2/images/0459.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.36</height><pitch>16.6</pitch><hfov>63.3</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.140</x><y>0.740</y></goal_position>
  <dest><simple>A sunlit patch of floor.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>A clear chair and shelves.</simple><complex/></right>
  <path><simple>Only sunlight and shadows cross it.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
