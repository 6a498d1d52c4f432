# The handler's buttons, by their index in sensor_msgs/Joy. These suit an Xbox pad under joy_node.
# For another device, copy this file and set handler.joystick. Only proceed and halt are required.
version: 1
proceed: 0   # A
halt: 1      # B
describe: 2  # X
repeat: 3    # Y
creep: 5     # right bumper, held
slower: 6    # back
faster: 7    # start
# A switch in the handle. When it is named, the robot moves only while it is held.
# handle: 4
# Buttons that put a question to the narrator.
questions:
  What is in my way?: 9      # left stick, pressed
  Where can I walk?: 10      # right stick, pressed
