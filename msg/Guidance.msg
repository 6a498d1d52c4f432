# SA-VLM's five descriptions of one frame. header.stamp is when it was captured.
std_msgs/Header header
string source  # who wrote them: "guide" for the measured scene

string destination
string left
string right
string path
string recommendation

bool passable
geometry_msgs/Polygon path_polygon  # in header.frame_id
