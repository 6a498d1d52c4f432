<annotation version="1">
  <picture>labelmefacade/images/129.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.65</height><pitch>1.7</pitch><hfov>52</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.250</x><y>0.720</y></goal_position>
  <dest><simple>The footway by the wall.</simple><complex/></dest>
  <left><simple>A brick wall.</simple><complex/></left>
  <right><simple>A wooden tub.</simple><complex/></right>
  <path><simple>Clear brick paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
