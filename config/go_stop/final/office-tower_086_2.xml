<annotation version="1">
  <picture>office-tower/images/086.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>2.6</pitch><hfov>68</hfov></camera>
  <subject>glass</subject>
  <goal_position><x>0.140</x><y>0.760</y></goal_position>
  <dest><simple>An open void behind glass.</simple><complex/></dest>
  <left><simple>A glass barrier.</simple><complex/></left>
  <right><simple>The corridor.</simple><complex/></right>
  <path><simple>A glass barrier blocks it.</simple><complex/></path>
  <recommend>Stop before the glass.<decision>stop</decision></recommend>
</annotation>
