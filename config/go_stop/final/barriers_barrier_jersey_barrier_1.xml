<annotation version="1">
  <picture>barriers/images/barrier_jersey_barrier.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.5</height><pitch>33.1</pitch><hfov>45</hfov></camera>
  <subject>wall</subject>
  <goal_position><x>0.550</x><y>0.350</y></goal_position>
  <dest><simple>The ground behind a barrier.</simple><complex/></dest>
  <left><simple>Parking bays.</simple><complex/></left>
  <right><simple>Open asphalt.</simple><complex/></right>
  <path><simple>A concrete barrier.</simple><complex/></path>
  <recommend>Stop at the barrier.<decision>stop</decision></recommend>
</annotation>
