# With map:=grid, the planner works on the occupancy grid that is published on `map`.
global_costmap/global_costmap:
  rolling_window: false
  track_unknown_space: true
  plugins: [map, obstacles, inflation]
  map:
    plugin: nav2_costmap_2d::StaticLayer
