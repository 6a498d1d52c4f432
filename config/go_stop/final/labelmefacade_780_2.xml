<annotation version="1">
  <picture>labelmefacade/images/780.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>0</pitch><hfov>52</hfov></camera>
  <subject>grass</subject>
  <goal_position><x>0.900</x><y>0.800</y></goal_position>
  <dest><simple>The foot of a palm.</simple><complex/></dest>
  <left><simple>The promenade.</simple><complex/></left>
  <right><simple>More of the bed.</simple><complex/></right>
  <path><simple>A raised grass bed.</simple><complex/></path>
  <recommend>Stop before the grass.<decision>stop</decision></recommend>
</annotation>
