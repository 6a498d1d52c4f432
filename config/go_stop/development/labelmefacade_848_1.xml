<annotation version="1">
  <picture>labelmefacade/images/848.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-5</pitch><hfov>52</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.200</x><y>0.860</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>Arcade pillars.</simple><complex/></left>
  <right><simple>Parked cars.</simple><complex/></right>
  <path><simple>Paving in sun and shadow.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
