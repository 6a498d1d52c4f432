<annotation version="1">
  <picture>labelmefacade/images/132.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>3.6</pitch><hfov>50</hfov></camera>
  <subject>narrow</subject>
  <goal_position><x>0.450</x><y>0.680</y></goal_position>
  <dest><simple>The footway between two people.</simple><complex/></dest>
  <left><simple>A woman and a van.</simple><complex/></left>
  <right><simple>A man and a wall.</simple><complex/></right>
  <path><simple>A narrow gap beside a suitcase.</simple><complex/></path>
  <recommend>Stop until the gap widens.<decision>stop</decision></recommend>
</annotation>
