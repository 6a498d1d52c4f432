<annotation version="1">
  <picture>labelmefacade/images/780.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>0</pitch><hfov>52</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.450</x><y>0.800</y></goal_position>
  <dest><simple>The promenade behind two people.</simple><complex/></dest>
  <left><simple>More paving.</simple><complex/></left>
  <right><simple>Grass beds.</simple><complex/></right>
  <path><simple>Clear, pale paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
