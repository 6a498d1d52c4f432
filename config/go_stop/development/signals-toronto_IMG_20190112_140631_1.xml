<annotation version="1">
  <picture>signals-toronto/images/IMG_20190112_140631.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-2.5</pitch><hfov>66</hfov></camera>
  <subject>footway</subject>
  <goal_position><x>0.300</x><y>0.800</y></goal_position>
  <dest><simple>The footway past the corner.</simple><complex/></dest>
  <left><simple>Telephones and a wall.</simple><complex/></left>
  <right><simple>A signal pole and the road.</simple><complex/></right>
  <path><simple>Clear concrete paving.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
