<annotation version="1">
  <picture>labelmefacade/images/726.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.5</pitch><hfov>52</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.350</x><y>0.800</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>A person with a rucksack.</simple><complex/></left>
  <right><simple>A glass-fronted building.</simple><complex/></right>
  <path><simple>Paving with a long shadow.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
