"""Pictures, video, bags and ROS messages, in and out."""
