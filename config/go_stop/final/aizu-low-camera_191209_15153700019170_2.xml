<annotation version="1">
  <picture>aizu-low-camera/images/191209_15153700019170.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.6</height><pitch>11</pitch><hfov>69</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.760</x><y>0.420</y></goal_position>
  <dest><simple>The ground behind a cone.</simple><complex/></dest>
  <left><simple>The open lane.</simple><complex/></left>
  <right><simple>A striped bar.</simple><complex/></right>
  <path><simple>A striped cone.</simple><complex/></path>
  <recommend>Stop at the cone.<decision>stop</decision></recommend>
</annotation>
