"""What the narrator does, without ROS."""
