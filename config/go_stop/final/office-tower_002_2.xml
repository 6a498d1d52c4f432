<annotation version="1">
  <picture>office-tower/images/002.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>3.5</pitch><hfov>68</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.870</x><y>0.750</y></goal_position>
  <dest><simple>A corner of the lobby.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>A lift.</simple><complex/></right>
  <path><simple>A person stands in it.</simple><complex/></path>
  <recommend>Stop before the person.<decision>stop</decision></recommend>
</annotation>
