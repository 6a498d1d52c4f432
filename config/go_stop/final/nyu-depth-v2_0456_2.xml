<annotation version="1">
  <picture>nyu-depth-v2/images/0456.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.45</height><pitch>24.4</pitch><hfov>63.3</hfov></camera>
  <subject>vegetation</subject>
  <goal_position><x>0.570</x><y>0.540</y></goal_position>
  <dest><simple>The wall behind a plant.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>More plants.</simple><complex/></right>
  <path><simple>A potted plant blocks it.</simple><complex/></path>
  <recommend>Stop before the plant.<decision>stop</decision></recommend>
</annotation>
