<annotation version="1">
  <picture>nyu-depth-v2/images/0262.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.25</height><pitch>8.3</pitch><hfov>63.3</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.520</x><y>0.860</y></goal_position>
  <dest><simple>The floor before two stools.</simple><complex/></dest>
  <left><simple>A table and chair.</simple><complex/></left>
  <right><simple>Open floor.</simple><complex/></right>
  <path><simple>It ends short of the stools.</simple><complex/></path>
  <recommend>Walk a few steps.<decision>go</decision></recommend>
</annotation>
