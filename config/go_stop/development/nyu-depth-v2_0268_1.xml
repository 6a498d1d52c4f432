<annotation version="1">
  <picture>nyu-depth-v2/images/0268.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.26</height><pitch>4.9</pitch><hfov>63.3</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.160</x><y>0.890</y></goal_position>
  <dest><simple>The floor before a dining table.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>An armchair.</simple><complex/></right>
  <path><simple>The shiny floor is clear.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
