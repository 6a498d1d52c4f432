<annotation version="1">
  <picture>labelmefacade/images/139.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.65</height><pitch>4.6</pitch><hfov>52</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.150</x><y>0.650</y></goal_position>
  <dest><simple>The open square.</simple><complex/></dest>
  <left><simple>More brick paving.</simple><complex/></left>
  <right><simple>A man.</simple><complex/></right>
  <path><simple>Clear brick paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
