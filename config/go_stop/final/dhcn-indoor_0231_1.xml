<annotation version="1">
  <picture>dhcn-indoor/images/0231.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.7</height><pitch>19</pitch><hfov>65</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.520</x><y>0.780</y></goal_position>
  <dest><simple>The floor between two pillars.</simple><complex/></dest>
  <left><simple>A potted plant.</simple><complex/></left>
  <right><simple>A marble pillar.</simple><complex/></right>
  <path><simple>It ends short of the pillars.</simple><complex/></path>
  <recommend>Walk one step forward.<decision>go</decision></recommend>
</annotation>
