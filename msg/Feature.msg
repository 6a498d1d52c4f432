# One thing that an answer names.
string label            # the class's name, such as "pole"
bool accessible
float32 distance        # metres, as measured; NaN where the scene does not bear it out
float32 model_distance  # the model's own estimate, which is never spoken; NaN if it gave none
sensor_msgs/Image mask  # mono8, 255 on the thing, at the size of walkguide/scene's picture
