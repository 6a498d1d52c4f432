# For launch/realsense.launch.py. Copy this file and pass it as params_file.
/**:
  ros__parameters:
    depth:
      mode: required
    # Where TF does not connect the base to camera_link:
    # camera:
    #   height: 0.8
    #   pitch: 8.0
