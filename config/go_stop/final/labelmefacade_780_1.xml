<annotation version="1">
  <picture>labelmefacade/images/780.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>0</pitch><hfov>52</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.250</x><y>0.750</y></goal_position>
  <dest><simple>The promenade ahead.</simple><complex/></dest>
  <left><simple>More paving.</simple><complex/></left>
  <right><simple>Two people walking.</simple><complex/></right>
  <path><simple>Paving with a red square.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
