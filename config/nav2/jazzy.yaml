# What Jazzy names differently from Humble.
planner_server:
  GridBased:
    plugin: nav2_navfn_planner::NavfnPlanner
collision_monitor:
  pair:
    min_points: 2
