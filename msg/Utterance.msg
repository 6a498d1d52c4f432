# A line for the handler. A stop cuts off any line; the others cut off only lesser ones.
string text

uint8 INFO=0
uint8 WARNING=1
uint8 STOP=2
uint8 priority
bool yields  # below every priority: it cuts off nothing, and any other line cuts it off

builtin_interfaces/Time expiry  # dropped if not begun by then; zero means 5 s after it arrives
