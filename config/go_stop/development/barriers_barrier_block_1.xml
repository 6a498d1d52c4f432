<annotation version="1">
  <picture>barriers/images/barrier_block.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.4</height><pitch>33.5</pitch><hfov>45</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.500</x><y>0.300</y></goal_position>
  <dest><simple>The track behind a block.</simple><complex/></dest>
  <left><simple>The edge of the track.</simple><complex/></left>
  <right><simple>More of the track.</simple><complex/></right>
  <path><simple>A striped concrete block.</simple><complex/></path>
  <recommend>Stop at the block.<decision>stop</decision></recommend>
</annotation>
