<annotation version="1">
  <picture>labelmefacade/images/759.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.5</pitch><hfov>52</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.680</x><y>0.800</y></goal_position>
  <dest><simple>The paving before a bank.</simple><complex/></dest>
  <left><simple>A person walking.</simple><complex/></left>
  <right><simple>Shop windows.</simple><complex/></right>
  <path><simple>Clear paving in shade.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
