<annotation version="1">
  <picture>labelmefacade/images/847.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-8.3</pitch><hfov>40</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.550</x><y>0.850</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>Arcade pillars.</simple><complex/></left>
  <right><simple>Parked cars.</simple><complex/></right>
  <path><simple>Tiled paving in shadow.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
