<annotation version="1">
  <picture>labelmefacade/images/764.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.5</pitch><hfov>52</hfov></camera>
  <subject>glass</subject>
  <goal_position><x>0.450</x><y>0.800</y></goal_position>
  <dest><simple>A cafe window.</simple><complex/></dest>
  <left><simple>The cafe's doorway.</simple><complex/></left>
  <right><simple>The paved street.</simple><complex/></right>
  <path><simple>A step and a window.</simple><complex/></path>
  <recommend>Stop at the window.<decision>stop</decision></recommend>
</annotation>
