<annotation version="1">
  <picture>labelmefacade/images/894.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-6.3</pitch><hfov>52</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.430</x><y>0.920</y></goal_position>
  <dest><simple>The footway before a bollard.</simple><complex/></dest>
  <left><simple>A round planter.</simple><complex/></left>
  <right><simple>A bollard, farther on.</simple><complex/></right>
  <path><simple>Clear paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
