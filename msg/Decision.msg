# What the robot may do now. The zero value means stop.
# It holds for 0.4 s from header.stamp, which is when its frame was captured.
std_msgs/Header header

uint8 STOP=0
uint8 SLOW=1
uint8 GO=2
uint8 action

bool passable           # whether the pair can walk this path all the way to the goal
string reason           # "clear", "obstacle" and so on: see docs/safety.md
float32 max_speed       # m/s
float32 max_turn_rate   # rad/s; above zero in a stop, it allows turning on the spot
float32 curvature       # 1/m, positive to the left: the steering that was checked
float32 clear_distance  # metres along the route; the goal's distance when nothing blocks
string signal           # "none", "unknown", "walk", "ending" or "dont_walk"
Hazard[] hazards        # nearest first
string whereabouts      # while crossing a road, the sentence that says so; otherwise empty
uint32 guide            # a number that its guide drew at start-up, to tell two guides apart
