# SA-VLM's five descriptions of one frame. header.stamp is when it was captured.
std_msgs/Header header
# Who wrote them: "guide" for the measured scene, or "savlm" or "server" for the narrator's model.
# A model's words and path are its own, and are not checked.
string source

string destination
string left
string right
string path
string recommendation

bool passable
geometry_msgs/Polygon path_polygon  # in header.frame_id
