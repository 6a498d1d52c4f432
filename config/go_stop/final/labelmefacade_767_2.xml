<annotation version="1">
  <picture>labelmefacade/images/767.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-1.7</pitch><hfov>52</hfov></camera>
  <subject>glass</subject>
  <goal_position><x>0.130</x><y>0.800</y></goal_position>
  <dest><simple>A shop front.</simple><complex/></dest>
  <left><simple>More glass.</simple><complex/></left>
  <right><simple>The paved street.</simple><complex/></right>
  <path><simple>A reflecting glass wall.</simple><complex/></path>
  <recommend>Stop at the glass.<decision>stop</decision></recommend>
</annotation>
