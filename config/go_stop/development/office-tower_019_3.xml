<annotation version="1">
  <picture>office-tower/images/019.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>9.1</pitch><hfov>68</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.220</x><y>0.720</y></goal_position>
  <dest><simple>The floor by a vending machine.</simple><complex/></dest>
  <left><simple>A vending machine.</simple><complex/></left>
  <right><simple>The corridor.</simple><complex/></right>
  <path><simple>It ends short of the machine.</simple><complex/></path>
  <recommend>Walk towards the machine.<decision>go</decision></recommend>
</annotation>
