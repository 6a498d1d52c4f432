<annotation version="1">
  <picture>labelmefacade/images/834.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-4.2</pitch><hfov>52</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.750</x><y>0.840</y></goal_position>
  <dest><simple>The foot of a palm.</simple><complex/></dest>
  <left><simple>The open square.</simple><complex/></left>
  <right><simple>More of the planter.</simple><complex/></right>
  <path><simple>A large round planter.</simple><complex/></path>
  <recommend>Stop at the planter.<decision>stop</decision></recommend>
</annotation>
