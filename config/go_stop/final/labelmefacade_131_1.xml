<annotation version="1">
  <picture>labelmefacade/images/131.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>1.7</pitch><hfov>52</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.270</x><y>0.770</y></goal_position>
  <dest><simple>The paving before a side road.</simple><complex/></dest>
  <left><simple>More brick paving.</simple><complex/></left>
  <right><simple>A sign and a lamp post.</simple><complex/></right>
  <path><simple>Clear brick paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
