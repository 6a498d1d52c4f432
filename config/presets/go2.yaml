# For launch/go2.launch.py with the robot's own camera. Copy this file and pass it as params_file.
/**:
  ros__parameters:
    camera:
      # The driver's base_footprint is in the body, so TF cannot give this. Measure your robot's.
      height: 0.36
    motion:
      # The driver stamps a frame when it has decoded it, so the video's delay must be counted here.
      # These two are allowances, not measurements.
      delay: 0.7
      max_speed: 0.6
