# What depth found in one frame: marks on the ground plan, each from one ray of a grid.
float32[] points         # x, y, x, y and so on, in the ground frame
uint8[] names            # class ids; 250 to 253 are step, drop, slope and overhang
int32[] rays             # row, column and so on; row 0 is the picture's lowest
float32[] vanishing      # for a shape, the range at which depth will lose sight of it
sensor_msgs/Image level  # mono8, the grid: 1 where a ray meets near ground at the height underfoot
bool is_level            # whether the nearest visible ground is parallel to the ground underfoot
float32 noise            # the standard deviation of inverse depth, in 1/m
bool is_estimate         # from a monocular model, and not a sensor
