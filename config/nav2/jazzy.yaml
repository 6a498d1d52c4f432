# What Jazzy names differently from Humble.
bt_navigator:
  default_cancel_timeout: 1000  # Humble uses default_server_timeout
planner_server:
  GridBased:
    plugin: nav2_navfn_planner::NavfnPlanner
collision_monitor:
  pair:
    min_points: 2
