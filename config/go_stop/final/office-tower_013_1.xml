<annotation version="1">
  <picture>office-tower/images/013.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>4.3</pitch><hfov>68</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.250</x><y>0.680</y></goal_position>
  <dest><simple>The hall floor.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>Low sofas.</simple><complex/></right>
  <path><simple>Only guide strips cross it.</simple><complex/></path>
  <recommend>Walk across the hall.<decision>go</decision></recommend>
</annotation>
