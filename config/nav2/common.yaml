# Nav2's parameters for both distributions, by node. walkguide_ros/io/nav2.py adds those that follow
# from the settings: frames, speeds, footprints and the scan's topic. See docs/nav2.md.
bt_navigator:
  bt_loop_duration: 50
  default_server_timeout: 1000  # ms; the default 20 fails on a computer that also runs the guide
  wait_for_service_timeout: 5000

planner_server:
  planner_plugins: [GridBased]
  GridBased:
    use_astar: true
    allow_unknown: true

controller_server:
  controller_frequency: 20.0
  failure_tolerance: 2.0  # then the tree clears the costmaps and tries again
  progress_checker:
    plugin: nav2_controller::SimpleProgressChecker
    movement_time_allowance: 86400.0  # the handler may wait at a kerb for as long as they like
  goal_checker_plugins: [near, exact]  # the trees explain the two
  near: &goal_checker
    plugin: nav2_controller::SimpleGoalChecker
    xy_goal_tolerance: 0.1
    yaw_goal_tolerance: 6.3  # any heading: no turn on the spot at the goal
  exact: *goal_checker
  controller_plugins: [FollowPath]
  FollowPath:
    plugin: nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController
    allow_reversing: false
    use_rotate_to_heading: true
    rotate_to_heading_min_angle: 0.5  # the route must be in the camera's view before walking it
    regulated_linear_scaling_min_radius: 2.0
    use_cost_regulated_linear_velocity_scaling: false  # the guide sets the speed near things
    min_approach_linear_velocity: 0.25
    transform_tolerance: 0.3

velocity_smoother:
  scale_velocities: true
  velocity_timeout: 0.4

collision_monitor:
  cmd_vel_in_topic: cmd_vel_smoothed
  cmd_vel_out_topic: cmd_vel_in
  transform_tolerance: 0.2
  source_timeout: 1.0
  stop_pub_timeout: 1.0  # then it falls silent, and the guide tells the handler
  polygons: [pair]
  pair:
    type: polygon
    action_type: approach
    footprint_topic: local_costmap/published_footprint
    time_before_collision: 1.2
  observation_sources: [walkguide]
  walkguide:
    type: scan
    topic: walkguide/scan

local_costmap/local_costmap:
  rolling_window: true
  width: 8
  height: 8
  resolution: 0.05
  update_frequency: 5.0
  publish_frequency: 2.0
  always_send_full_costmap: true
  plugins: [obstacles, inflation]
  obstacles: &obstacles
    plugin: nav2_costmap_2d::ObstacleLayer
    # Nav2 takes heights in the fixed frame, where a hill or a nod would put the scan out of bounds.
    <<: &any_height
      min_obstacle_height: -10000.0
      max_obstacle_height: 10000.0
    observation_sources: walkguide
    walkguide:
      <<: *any_height
      data_type: LaserScan
      marking: true
      clearing: true
      inf_is_valid: true  # infinity clears; NaN, which is out of view, changes nothing
      obstacle_max_range: 7.0  # under the scan's 10 m, or each open bearing would mark its end
      raytrace_max_range: 10.0
  inflation: &inflation
    plugin: nav2_costmap_2d::InflationLayer
    inflation_radius: 1.5  # wide and gentle, so that a plan leaves room for the handler
    cost_scaling_factor: 2.0

global_costmap/global_costmap:
  global_frame: map
  rolling_window: true
  width: 60
  height: 60
  resolution: 0.1
  update_frequency: 2.0
  publish_frequency: 1.0
  always_send_full_costmap: true
  plugins: [obstacles, inflation]
  obstacles: *obstacles
  inflation: *inflation
