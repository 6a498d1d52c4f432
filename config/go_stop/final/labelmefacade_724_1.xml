<annotation version="1">
  <picture>labelmefacade/images/724.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-3.3</pitch><hfov>52</hfov></camera>
  <subject>fence</subject>
  <goal_position><x>0.800</x><y>0.850</y></goal_position>
  <dest><simple>The steps of a house.</simple><complex/></dest>
  <left><simple>The footway.</simple><complex/></left>
  <right><simple>More railings.</simple><complex/></right>
  <path><simple>Steps and iron railings.</simple><complex/></path>
  <recommend>Stop at the railings.<decision>stop</decision></recommend>
</annotation>
