<annotation version="1">
  <picture>labelmefacade/images/129.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.65</height><pitch>1.7</pitch><hfov>52</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.440</x><y>0.700</y></goal_position>
  <dest><simple>The footway behind a tub.</simple><complex/></dest>
  <left><simple>Open brick paving.</simple><complex/></left>
  <right><simple>A tree and a bin.</simple><complex/></right>
  <path><simple>A wooden tub.</simple><complex/></path>
  <recommend>Stop at the tub.<decision>stop</decision></recommend>
</annotation>
