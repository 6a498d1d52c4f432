<annotation version="1">
  <picture>labelmefacade/images/875.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-4.2</pitch><hfov>52</hfov></camera>
  <subject>shadow</subject>
  <goal_position><x>0.170</x><y>0.840</y></goal_position>
  <dest><simple>The footway ahead.</simple><complex/></dest>
  <left><simple>A potted shrub.</simple><complex/></left>
  <right><simple>Parked vehicles.</simple><complex/></right>
  <path><simple>Paving crossed by shadows.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
