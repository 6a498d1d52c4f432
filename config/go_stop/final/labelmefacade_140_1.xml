<annotation version="1">
  <picture>labelmefacade/images/140.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.65</height><pitch>7.5</pitch><hfov>52</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.500</x><y>0.710</y></goal_position>
  <dest><simple>The footway before two men.</simple><complex/></dest>
  <left><simple>A lamp post.</simple><complex/></left>
  <right><simple>A shop window.</simple><complex/></right>
  <path><simple>Clear brick paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
