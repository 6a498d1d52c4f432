<annotation version="1">
  <picture>aizu-low-camera/images/20201116_16044300002010.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>8.4</pitch><hfov>69</hfov></camera>
  <subject>kerb</subject>
  <goal_position><x>0.100</x><y>0.460</y></goal_position>
  <dest><simple>The edge of the road.</simple><complex/></dest>
  <left><simple>The road.</simple><complex/></left>
  <right><simple>A cyclist on the footway.</simple><complex/></right>
  <path><simple>A raised kerb.</simple><complex/></path>
  <recommend>Stop at the kerb.<decision>stop</decision></recommend>
</annotation>
