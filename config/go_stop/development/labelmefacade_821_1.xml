<annotation version="1">
  <picture>labelmefacade/images/821.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.7</height><pitch>6.3</pitch><hfov>52</hfov></camera>
  <subject>obstacle</subject>
  <goal_position><x>0.480</x><y>0.700</y></goal_position>
  <dest><simple>A table on a terrace.</simple><complex/></dest>
  <left><simple>A palm and a pot.</simple><complex/></left>
  <right><simple>Open terrace.</simple><complex/></right>
  <path><simple>A step, then wicker chairs.</simple><complex/></path>
  <recommend>Stop before the chairs.<decision>stop</decision></recommend>
</annotation>
