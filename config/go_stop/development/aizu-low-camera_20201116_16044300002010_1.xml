<annotation version="1">
  <picture>aizu-low-camera/images/20201116_16044300002010.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>0.65</height><pitch>8.4</pitch><hfov>69</hfov></camera>
  <subject>rider</subject>
  <goal_position><x>0.500</x><y>0.420</y></goal_position>
  <dest><simple>The footway beyond a cyclist.</simple><complex/></dest>
  <left><simple>A kerb and the road.</simple><complex/></left>
  <right><simple>A gravel yard.</simple><complex/></right>
  <path><simple>A cyclist ahead.</simple><complex/></path>
  <recommend>Stop for the cyclist.<decision>stop</decision></recommend>
</annotation>
