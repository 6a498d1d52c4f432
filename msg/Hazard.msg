# Something within the 2 m path, measured from the ground below the camera.
string label      # the class's name, such as "pole"; from depth also "step", "drop", "slope", "overhang"
float32 distance  # metres; 0 when it touches the nearest visible ground and depth does not place it
float32 bearing   # radians, positive to the left
