<annotation version="1">
  <picture>labelmefacade/images/138.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.65</height><pitch>3.3</pitch><hfov>52</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.620</x><y>0.780</y></goal_position>
  <dest><simple>The paving before a tree.</simple><complex/></dest>
  <left><simple>Open brick paving.</simple><complex/></left>
  <right><simple>The road.</simple><complex/></right>
  <path><simple>Bricks with branch shadows.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
