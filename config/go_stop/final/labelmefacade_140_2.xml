<annotation version="1">
  <picture>labelmefacade/images/140.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.65</height><pitch>7.5</pitch><hfov>52</hfov></camera>
  <subject>pole</subject>
  <goal_position><x>0.270</x><y>0.600</y></goal_position>
  <dest><simple>The footway behind a lamp post.</simple><complex/></dest>
  <left><simple>A tree and a car.</simple><complex/></left>
  <right><simple>Two men.</simple><complex/></right>
  <path><simple>A black lamp post.</simple><complex/></path>
  <recommend>Stop at the lamp post.<decision>stop</decision></recommend>
</annotation>
