<annotation version="1">
  <picture>labelmefacade/images/833.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.5</pitch><hfov>52</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.300</x><y>0.880</y></goal_position>
  <dest><simple>The paving before a drain.</simple><complex/></dest>
  <left><simple>More paving.</simple><complex/></left>
  <right><simple>A low stone bollard.</simple><complex/></right>
  <path><simple>Clear concrete paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
