# Asks the guide to slow or to stop. The zero value means stop. Nothing here can make it go.

uint8 STOP=0
uint8 SLOW=1
uint8 action  # any other value is a stop

# It lasts until then, but at least 4 s and at most 10 s. Zero means 10 s. One that arrives
# after its expiry is dropped.
builtin_interfaces/Time expiry
