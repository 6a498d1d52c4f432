<annotation version="1">
  <picture>labelmefacade/images/876.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.1</pitch><hfov>52</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.480</x><y>0.780</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>Parked cars and a lamp post.</simple><complex/></left>
  <right><simple>A marble wall.</simple><complex/></right>
  <path><simple>Tiled paving in shadow.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
