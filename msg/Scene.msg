# One frame as the guide saw it, for the narrator. header.stamp is when it was captured.
# The ground frame has x forward and y left, from the ground below the camera, in metres.
std_msgs/Header header

sensor_msgs/Image picture      # rgb8, at most 640 pixels on a side
sensor_msgs/Image labels       # mono8 class ids, at the size that the network read the frame
sensor_msgs/CameraInfo camera  # for the frame at its full size
float64 camera_height
float64[9] camera_rotation     # by rows: turns optical rays into the ground frame
float64[3] ground_origin       # with base_tilt: (point + origin) @ tilt is in header.frame_id
float64[9] base_tilt

float32[] route  # x, y, x, y and so on, in the ground frame
float64[] goal   # its last point in the picture, as fractions of width and height; or empty

Relief[<=1] relief  # what depth measured. Without it, distances are those of flat ground.

Decision decision
float64 travel    # metres walked since this guide started
float64 heading   # radians, in a frame that does not jump; 0 without a pose
uint32 describes  # how often the handler has pressed describe
