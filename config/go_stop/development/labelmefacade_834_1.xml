<annotation version="1">
  <picture>labelmefacade/images/834.jpg</picture>
  <labels>model-labelled</labels>
  <camera><height>1.6</height><pitch>-4.2</pitch><hfov>52</hfov></camera>
  <subject>reflection</subject>
  <goal_position><x>0.250</x><y>0.830</y></goal_position>
  <dest><simple>The open square.</simple><complex/></dest>
  <left><simple>Trees, farther on.</simple><complex/></left>
  <right><simple>A round planter.</simple><complex/></right>
  <path><simple>Shiny paving with two leaves.</simple><complex/></path>
  <recommend>The way is clear.<decision>go</decision></recommend>
</annotation>
