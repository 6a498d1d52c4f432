# What Humble names differently from Jazzy.
planner_server:
  GridBased:
    plugin: nav2_navfn_planner/NavfnPlanner
collision_monitor:
  pair:
    max_points: 1
