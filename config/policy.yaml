# What each class means for walking. A class that is not listed is solid: it is never walked into.
version: 1
footway: [sidewalk, paved trail, other walkable surface, tactile paving, warning paving]
road: [road]  # walkable only on a path that starts on it
crosswalk: [crosswalk]
kerb: [curb]
stairs: [stairs, stairs down, escalator]
rough: [terrain]  # move terrain to footway to walk on grass and soil
drop: [water body, railway track, inaccessible surface]
