<annotation version="1">
  <picture>labelmefacade/images/759.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.5</pitch><hfov>52</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.450</x><y>0.880</y></goal_position>
  <dest><simple>The paving behind a walker.</simple><complex/></dest>
  <left><simple>A shrub and two people.</simple><complex/></left>
  <right><simple>Open paving.</simple><complex/></right>
  <path><simple>Clear paving in shade.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
