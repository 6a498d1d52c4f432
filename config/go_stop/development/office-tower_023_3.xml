<annotation version="1">
  <picture>office-tower/images/023.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>3.9</pitch><hfov>68</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.270</x><y>0.700</y></goal_position>
  <dest><simple>A table with seated people.</simple><complex/></dest>
  <left><simple>Tall windows.</simple><complex/></left>
  <right><simple>The walkway.</simple><complex/></right>
  <path><simple>A seated person blocks it.</simple><complex/></path>
  <recommend>Stop before the person.<decision>stop</decision></recommend>
</annotation>
