# What WalkGPT names, each with the scene classes that it covers. The first of those
# stands for it in rows and messages. Classes are joined where a handler acts alike on them, or
# where public sets label them as one. Sky is left out. policy.yaml says which are accessible.
version: 1

# The share of the picture from which a class counts as present: about a person at 10 m.
least_area: 0.005

classes:
  footway: [sidewalk, paved trail, other walkable surface]
  tactile paving: [tactile paving, warning paving]
  wall: [wall/fence, building, hand rail, guard rail/road barrier]
  road: [road]
  crossing: [crosswalk]
  kerb: [curb]
  stairs: [stairs, stairs down, escalator]
  drop: [inaccessible surface, water body, railway track]
  soft ground: [terrain]
  plants: [vegetation, tree]
  door: [opening-door, opening-gate]
  pole: [pole, traffic sign, traffic light]
  obstacle: [obstacle, bus stop, bike rack, ticket gate, animal]
  vehicle: [vehicle]
  person: [pedestrian, rider]
