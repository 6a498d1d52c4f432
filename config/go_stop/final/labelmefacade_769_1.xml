<annotation version="1">
  <picture>labelmefacade/images/769.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.1</pitch><hfov>52</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.420</x><y>0.800</y></goal_position>
  <dest><simple>The pedestrian street ahead.</simple><complex/></dest>
  <left><simple>A worker and a ladder.</simple><complex/></left>
  <right><simple>A parked van.</simple><complex/></right>
  <path><simple>Paving with a mosaic.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
