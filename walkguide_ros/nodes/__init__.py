"""ROS 2 nodes: thin shells over the plain Python below them."""
