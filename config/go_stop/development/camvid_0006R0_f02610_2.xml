<annotation version="1">
  <picture>camvid/images/0006R0_f02610.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.3</height><pitch>1</pitch><hfov>58</hfov></camera>
  <subject>person</subject>
  <goal_position><x>0.240</x><y>0.660</y></goal_position>
  <dest><simple>The lane beyond a shopper.</simple><complex/></dest>
  <left><simple>Parked cars.</simple><complex/></left>
  <right><simple>The open lane.</simple><complex/></right>
  <path><simple>A shopper with a trolley.</simple><complex/></path>
  <recommend>Stop for the shopper.<decision>stop</decision></recommend>
</annotation>
