# The wording of `walkguide dataset pave`. A question may also lose its capitals and its mark.
version: 1

accessibility:
  - What is ahead?
  - What's ahead of me?
  - What is in front of me?
  - What's in front of us?
  - Is the way clear?
  - Is the path clear?
  - Is it clear ahead?
  - Anything in my way?
  - Is there anything in the way?
  - Is something blocking the path?
  - Can I walk on?
  - Can we keep going?
  - Can I go straight ahead?
  - Can I get through here?
  - Is there room to pass?
  - What is around me?
  - What's around here?
  - What do you see?
  - What can you see?
  - Describe the way ahead.
  - Describe the scene.
  - Tell me what is ahead.
  - Tell me about my surroundings.
  - What should I watch out for?
  - What do I need to avoid?
  - Any hazards?
  - Are there any hazards ahead?
  - Could I trip on anything?
  - Where can I walk?
  - Which parts can I walk on?
  - Is this path accessible?
  - How accessible is this route?
  - Is this way walkable?
  - How does the path look?
  - What is the way ahead like?
  - Why have we stopped?
  - What helps me here, and what could get in my way?
  - Which features are accessible, and which are harmful?
  - I am walking here with a guide. What should I know about the path?

# What the masks show of the strip ahead, 1.2 m by 5 m. These name no thing: the list does that.
assessments:
  clear: The way ahead looks clear.
  blocked: Something is in the way ahead.
  ends: The walkable way ends ahead.
  elsewhere: The ground ahead needs care.
  unsure: I cannot make out the way ahead.

# {thing} is a class's word, {a} is its article, {is} is "is" or "are".
where:
  - Where {is} the {thing}?
  - Where {is} the {thing}?
  - Where {is} the nearest {thing}?
  - Where {is} the closest {thing}?
  - Where can I find {a} {thing}?
  - Which way {is} the {thing}?
  - Which side {is} the {thing} on?
  - How far {is} the {thing}?
  - How far away {is} the {thing}?
  - How close {is} the {thing}?
  - "{is} there {a} {thing}?"
  - "{is} there {a} {thing} ahead?"
  - "{is} there {a} {thing} near me?"
  - Do you see {a} {thing}?
  - Can you see the {thing}?
  - Can you find the {thing}?
  - Find the {thing}.
  - Show me the {thing}.
  - Tell me where the {thing} {is}.
  - I am looking for {a} {thing}.
  - Any {thing} nearby?

found: The {thing} {is} {side}.
missing: I see no {thing}.
sides: {left: on your left, ahead: ahead, right: on your right, both: on both sides}

# What people call each class, with "a" or "an" where it takes one. A class that is not here goes
# by its name. A word must fit most of its class: "escalator" would be answered with any stairs.
words:
  footway: [a footway, a pavement, a sidewalk, a footpath, a walkway, a floor]
  tactile paving: [tactile paving, tactile paving, a tactile strip, tactile tiles]
  wall: [a wall, a wall, walls, a wall or fence, a building]
  road: [a road, a road, a street, a roadway]
  crossing: [a crossing, a crosswalk, a zebra crossing, a pedestrian crossing]
  kerb: [a kerb, a curb, a kerb edge]
  stairs: [stairs, stairs, steps, a staircase, a stairway]
  drop: [a drop, a drop-off, a hole]
  soft ground: [soft ground, grass, a verge]
  plants: [plants, vegetation, greenery, bushes, a tree]
  door: [a door, a door, doors, a doorway, an entrance]
  pole: [a pole, a pole, poles, a post]
  obstacle: [an obstacle, obstacles, an obstruction]
  vehicle: [a vehicle, vehicles, a car, cars]
  person: [a person, people, a pedestrian, pedestrians]
