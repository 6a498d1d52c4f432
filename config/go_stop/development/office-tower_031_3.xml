<annotation version="1">
  <picture>office-tower/images/031.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>6.1</pitch><hfov>68</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.760</x><y>0.800</y></goal_position>
  <dest><simple>The corridor just ahead.</simple><complex/></dest>
  <left><simple>A closed door.</simple><complex/></left>
  <right><simple>A yellow stand.</simple><complex/></right>
  <path><simple>It passes beside the stand.</simple><complex/></path>
  <recommend>Walk straight on.<decision>go</decision></recommend>
</annotation>
