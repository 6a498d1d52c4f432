# ros_gz_bridge: the topics of robot.sdf, under the names that the nodes use.
- gz_topic_name: /clock
  gz_type_name: gz.msgs.Clock
  ros_topic_name: /clock
  ros_type_name: rosgraph_msgs/msg/Clock
  direction: GZ_TO_ROS
- gz_topic_name: /robot/camera/image
  gz_type_name: gz.msgs.Image
  ros_topic_name: camera/image_raw
  ros_type_name: sensor_msgs/msg/Image
  direction: GZ_TO_ROS
- gz_topic_name: /robot/camera/depth_image
  gz_type_name: gz.msgs.Image
  ros_topic_name: camera/depth
  ros_type_name: sensor_msgs/msg/Image
  direction: GZ_TO_ROS
- gz_topic_name: /robot/camera/camera_info
  gz_type_name: gz.msgs.CameraInfo
  ros_topic_name: camera/camera_info
  ros_type_name: sensor_msgs/msg/CameraInfo
  direction: GZ_TO_ROS
- gz_topic_name: /robot/odom
  gz_type_name: gz.msgs.Odometry
  ros_topic_name: odom
  ros_type_name: nav_msgs/msg/Odometry
  direction: GZ_TO_ROS
- gz_topic_name: /robot/tf
  gz_type_name: gz.msgs.Pose_V
  ros_topic_name: /tf
  ros_type_name: tf2_msgs/msg/TFMessage
  direction: GZ_TO_ROS
- gz_topic_name: /robot/cmd_vel
  gz_type_name: gz.msgs.Twist
  ros_topic_name: cmd_vel
  ros_type_name: geometry_msgs/msg/Twist
  direction: ROS_TO_GZ
