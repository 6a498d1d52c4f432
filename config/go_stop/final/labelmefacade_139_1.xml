<annotation version="1">
  <picture>labelmefacade/images/139.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.65</height><pitch>4.6</pitch><hfov>52</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.400</x><y>0.700</y></goal_position>
  <dest><simple>The paving beyond a man.</simple><complex/></dest>
  <left><simple>Open brick paving.</simple><complex/></left>
  <right><simple>A tree.</simple><complex/></right>
  <path><simple>A man standing ahead.</simple><complex/></path>
  <recommend>Stop for the man.<decision>stop</decision></recommend>
</annotation>
