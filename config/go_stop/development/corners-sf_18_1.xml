<annotation version="1">
  <picture>corners-sf/images/18.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>4.2</pitch><hfov>63</hfov></camera>
  <subject>lane</subject>
  <goal_position><x>0.700</x><y>0.650</y></goal_position>
  <dest><simple>The middle of the street.</simple><complex/></dest>
  <left><simple>A white car.</simple><complex/></left>
  <right><simple>The open street.</simple><complex/></right>
  <path><simple>Clear asphalt in shade.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
