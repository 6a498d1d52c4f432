<annotation version="1">
  <picture>nyu-depth-v2/images/0264.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.25</height><pitch>0.1</pitch><hfov>63.3</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.520</x><y>0.710</y></goal_position>
  <dest><simple>The hall behind two people.</simple><complex/></dest>
  <left><simple>A covered sofa.</simple><complex/></left>
  <right><simple>A folding table.</simple><complex/></right>
  <path><simple>People and a sofa block it.</simple><complex/></path>
  <recommend>Stop before the people.<decision>stop</decision></recommend>
</annotation>
