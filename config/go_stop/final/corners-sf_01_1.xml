<annotation version="1">
  <picture>corners-sf/images/01.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>21.1</pitch><hfov>63</hfov></camera>
  <subject>crosswalk</subject>
  <goal_position><x>0.520</x><y>0.260</y></goal_position>
  <dest><simple>The crosswalk's far end.</simple><complex/></dest>
  <left><simple>A white line and a person.</simple><complex/></left>
  <right><simple>A white line.</simple><complex/></right>
  <path><simple>A crosswalk with no signal.</simple><complex/></path>
  <recommend>Stop before the crosswalk.<decision>stop</decision></recommend>
</annotation>
