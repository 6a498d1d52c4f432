<annotation version="1">
  <picture>stairs-france/images/51.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.45</height><pitch>32</pitch><hfov>52</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.500</x><y>0.860</y></goal_position>
  <dest><simple>The tiles before two steps.</simple><complex/></dest>
  <left><simple>Open floor.</simple><complex/></left>
  <right><simple>Open floor.</simple><complex/></right>
  <path><simple>It ends short of the steps.</simple><complex/></path>
  <recommend>Walk one step forward.<decision>go</decision></recommend>
</annotation>
