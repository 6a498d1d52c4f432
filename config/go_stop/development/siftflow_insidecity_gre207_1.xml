<annotation version="1">
  <picture>siftflow/images/insidecity_gre207.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-8.3</pitch><hfov>55</hfov></camera>
  <subject>markings</subject>
  <goal_position><x>0.750</x><y>0.850</y></goal_position>
  <dest><simple>The open square.</simple><complex/></dest>
  <left><simple>Low stone blocks, farther on.</simple><complex/></left>
  <right><simple>More paving.</simple><complex/></right>
  <path><simple>Paving with a pale stripe.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
