<annotation version="1">
  <picture>labelmefacade/images/138.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.65</height><pitch>3.3</pitch><hfov>52</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.500</x><y>0.680</y></goal_position>
  <dest><simple>The footway beside a man.</simple><complex/></dest>
  <left><simple>A man, close by.</simple><complex/></left>
  <right><simple>A tree.</simple><complex/></right>
  <path><simple>Clear brick paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
