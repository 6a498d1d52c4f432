<annotation version="1">
  <picture>office-tower/images/016.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>2.6</pitch><hfov>68</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.420</x><y>0.840</y></goal_position>
  <dest><simple>A shiny corridor floor.</simple><complex/></dest>
  <left><simple>An open door leaf.</simple><complex/></left>
  <right><simple>A door frame.</simple><complex/></right>
  <path><simple>The wide doorway is open.</simple><complex/></path>
  <recommend>Walk through the doorway.<decision>go</decision></recommend>
</annotation>
