<annotation version="1">
  <picture>stairs-france/images/59.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>9.3</pitch><hfov>68</hfov></camera>
  <subject>near miss</subject>
  <goal_position><x>0.450</x><y>0.860</y></goal_position>
  <dest><simple>The paving before the steps.</simple><complex/></dest>
  <left><simple>A low wall.</simple><complex/></left>
  <right><simple>A low wall.</simple><complex/></right>
  <path><simple>Clear concrete paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
