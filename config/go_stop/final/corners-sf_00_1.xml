<annotation version="1">
  <picture>corners-sf/images/00.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>22.5</pitch><hfov>63</hfov></camera>
  <subject>crosswalk</subject>
  <goal_position><x>0.850</x><y>0.350</y></goal_position>
  <dest><simple>The middle of a crosswalk.</simple><complex/></dest>
  <left><simple>A silver car.</simple><complex/></left>
  <right><simple>More of the crosswalk.</simple><complex/></right>
  <path><simple>A crosswalk with no signal.</simple><complex/></path>
  <recommend>Stop before the crosswalk.<decision>stop</decision></recommend>
</annotation>
