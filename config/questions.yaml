# The words by which questions and language models are understood, and what is said in answer.
# The models speak English, so the word lists are English. The names of classes, the distances, the
# directions and the signal's states are spoken from phrases.yaml, whose names are understood too.
# An entry is whole words, in any case. Write "not" for "n't". The longest entry that fits wins.
version: 1

# Everyday words for each class. A plural in -s or -es needs no entry.
words:
  road: [street, roadway, carriageway, lane, highway, asphalt, tarmac, driveway, car park,
         parking lot, bike lane, cycle lane, bus lane, junction, intersection]
  curb: [curb, kerb, kerbstone, curbstone, curb ramp, curb cut, dropped kerb, kerb edge]
  sidewalk: [sidewalk, side walk, pavement, footway, walkway]
  guard rail/road barrier: [guard rail, guardrail, road barrier, barrier, barricade]
  crosswalk: [crosswalk, cross walk, crossing, zebra crossing, pedestrian crossing]
  paved trail: [paved trail, trail, footpath, paved path, pathway]
  building: [building, house, shop, store, storefront, shopfront, facade]
  wall/fence: [wall, fence, fencing]
  hand rail: [hand rail, handrail, railing, banister]
  opening-door: [door, doorway, opening door, entrance]
  opening-gate: [gate, gateway, opening gate]
  pedestrian: [pedestrian, person, people, man, men, woman, women, child, children, kid, boy, girl,
               crowd, someone, somebody, anyone, anybody, jogger, passer by, passers by,
               people crossing, person crossing, pedestrians crossing]
  rider: [rider, cyclist, bicyclist, motorcyclist, biker]
  animal: [animal, dog, cat, horse]
  stairs: [stairs, stair, staircase, stairway, stairwell, step, stairs up, steps up]
  water body: [water body, water, pond, lake, river, canal, puddle]
  other walkable surface: [other walkable surface, walkable surface, floor, corridor, hallway]
  inaccessible surface: [inaccessible surface, broken ground, pothole, hole, trench, open manhole]
  railway track: [railway track, railway, railroad, train track, tram track, tram line]
  obstacle: [obstacle, obstruction, object]
  vehicle: [vehicle, car, van, bus, truck, lorry, lorries, taxi, tram, train, suv, traffic,
            motorcycle, motorbike, moped, scooter, bicycle, bike]
  traffic sign: [traffic sign, road sign, street sign, stop sign, sign, signpost]
  traffic light: [traffic light, traffic signal, signal, stoplight, pedestrian signal,
                  pedestrian light, crossing signal, walk signal, crossing light, walk sign,
                  walk light]
  pole: [pole, post, lamp post, lamppost, street lamp, streetlamp, street light, streetlight,
         light pole, pillar, column]
  bus stop: [bus stop, bus shelter, tram stop]
  bike rack: [bike rack, bicycle rack, cycle rack, bike stand]
  sky: [sky]
  tree: [tree, tree trunk]
  vegetation: [vegetation, bush, hedge, shrub, plant, greenery, foliage, flower bed]
  terrain: [terrain, soft ground, grass, lawn, soil, dirt, gravel, mud, sand, verge]
  tactile paving: [tactile paving, tactile strip, tactile tile, guiding strip, braille block]
  warning paving: [warning paving, blister paving, warning strip, truncated dome]
  stairs down: [stairs down, steps down, descending stairs, stairs going down, stairs leading down]
  escalator: [escalator]
  ticket gate: [ticket gate, ticket barrier, fare gate, turnstile]
  step: [step up]
  drop: [drop, drop off, ledge, platform edge, step down, near the edge]
  slope: [steep slope]
  overhang: [overhang, low branch, low ceiling, overhead, head height]

# Things that the scene model knows only as obstacles. It cannot confirm the word.
obstacles: [bench, bin, litter bin, rubbish bin, trash can, garbage can, dumpster, bollard, cone,
            traffic cone, hydrant, fire hydrant, chair, seat, table, desk, sofa, couch, bed, cabinet,
            shelf, box, crate, bag, suitcase, pram, stroller, trolley, cart, planter, post box,
            mailbox, parking meter, scaffolding, ladder, kiosk, statue, rock, debris]

# Classes that are taken for each other. One bears out another, and the scene's name is spoken.
alike:
  - [sidewalk, paved trail, other walkable surface]
  - [stairs, stairs down, escalator, step]
  - [pedestrian, rider]
  - [building, wall/fence]
  - [guard rail/road barrier, hand rail]
  - [opening-gate, ticket gate]
  - [tree, vegetation]
  - [tactile paving, warning paving]

# Where one can trip or fall. Whoever asks for one of these is told of the nearest of them all.
edges: [curb, stairs, stairs down, escalator, step, drop, inaccessible surface, water body,
        railway track]

grammar:
  # These hold a class's word and name nothing.
  idioms: [the path, this path, that path, your path, our path, my path, a path, clear path,
           walking path, your step, step in, step off, step out, step into, step onto, step aside,
           step around, step forward, step back, to step, few steps, steps away, how many steps,
           before crossing, when crossing, while crossing, avoid crossing, sign of, line of sight,
           traffic island]
  # Before what is not there, and after it.
  denials: ["no", without, neither, free of, free from, clear of, none of, not any, not a, not an,
            not see, not find, not show, not contain, not blocked by, not obstructed by, no sign of,
            absence of]
  absences: [not present, not visible, not seen, not there, not here, not in view, not in sight,
             not in the picture, not in the image, absent]
  articles: [a, an, the]
  # A denial does not reach past these.
  breaks: [but, except, only, just, though, although, however, while, because, due, so, to, past,
           around, round, between, with, there, than, besides, apart, near, behind, beside, "on", at]

# A sentence with one of these may take caution away.
reassuring: [safe, safely, safer, safest, clear, cleared, free, empty, nothing, unobstructed,
             passable, accessible, walkable, fine, ok, okay, alright, all right, go, going, walk,
             walking, cross, proceed, continue, carry on, keep moving, move, advance, head, follow]
# One with any of these is a warning, whatever else it holds.
warning: [stop, wait, halt, not, never, avoid, blocked, blocks, blocking, careful, carefully, care,
          caution, cautiously, slow, slowly, watch, danger, dangerous, unsafe, impassable, narrow,
          in the way, ends]

# What a question is about. docs/questions.md gives the order in which these are tried.
routes:
  crossing: [cross, crosses, crossed, crossable, jaywalk, before crossing, when crossing,
             while crossing, avoid crossing, start crossing, get across, go across, walk across,
             come across, head across, run across, it across, us across, me across, get over,
             go over, other side, far side, step off, step out, step into, green man, red man,
             white man, green light, red light, light green, light red, lights green, lights red,
             light changed, lights changed, turned green, gone green, countdown, right of way,
             my turn, our turn, coming, approaching, oncoming, coast, run over, get hit, little man,
             walking man, walking figure, red hand, say walk, says walk, show walk, showing walk,
             many seconds, seconds left, waving me, waving us, letting me, letting us, goes first,
             people crossing, anyone crossing, others crossing, colour is the light,
             color is the light, colour are the lights, color are the lights, light say]
  leave: [safe, safely, safety, unsafe, danger, dangerous, risk, risky, ok, okay, alright,
          all right, fine, good to, time to, is it time, ready, go, going, walk, proceed, continue,
          carry on, move, set off, wait, can i, can we, could i, could we, may i, may we, should i,
          should we, shall i, shall we, must i, must we, do i, do we, let s, allowed,
          way open, path open, we good, i good]
  not_leave: [can i find, can we find, do i find, do we find, going on, go up or down, can i sit,
              can i have, do i have a]
  # These ask for leave with a word for the street, such as "road" or "traffic".
  of_a_street: [clear, free, empty, quiet, busy, stop, stopped, stopping, moving, gap, now, yet,
                across, over, use, take, passable, open, gone, passed]
  # And these, where the route meets a street.
  at_a_street: [clear, free, empty, quiet, busy, stopped, gap, now, yet, green, light, lights]
  # Both are for the general model. At a street, only the first may be about traffic or people.
  reading: [read, say, says, written, text, word, words, name, called, number, price, brand,
            what time, what street, which street, what road, which road, what bus, which bus]
  general: [colour, color, wearing, holding, doing, weather, raining, open, closed, shut, kind of,
            type of, who, how many, look like, where am i, where are we, what is that, what s that,
            what is this, what s this]
  where: [where, whereabouts, find, locate, looking for, point to, show me, how far, how close,
          which, distance, nearest, closest, up or down]
  whether: [is there, are there, any, anyone, anybody, see, nearby, am i near, are we near]
  way: [accessible, accessibility, passable, walkable, clear, blocked, blocking, obstacle,
        obstacles, obstruction, obstructions, hazard, hazards, harmful, way, path, route, ahead,
        in front, around, surroundings, scene, what do you see, what can you see, avoid, trip,
        watch out, get through, pass, wheelchair, stop, stopped, roadworks]

# What the models are given. WalkGPT gets a wording that it was trained on.
prompts:
  way: Which features are accessible, and which are harmful?
  where: Find the {name}.
  general: "{question} Answer in one short English sentence."

# A sentence of the general model's is withheld if it holds one of these, or a reassuring word.
withheld:
  always: ["yes", yeah, yep, sure, certainly, absolutely, definitely, of course, go ahead, you,
           your, we, us, our, now, goes, gone, walks, crossed, crossable, across, stopped, waiting,
           stationary, yield, yielding, no danger, no hazard, no hazards, no risk, no problem,
           no need, not dangerous, not blocked, not coming, none, nobody, no one, way is, path is,
           road is, street is, coast, green light, green man, light is, lights are, signal is, far,
           distant, distance, metre, metres, meter, meters, feet, yard, yards, inch, inches, cm,
           centimetres, centimeters, km, kilometres, kilometers, mile, miles, paces]
  near_a_street: [green, white, quiet, moving, come, enter, lit, figure, second, seconds, turn, time,
                  chance, ready, good, still, parked, stopping, slowing, coming, gap, step, run]
  # These are distances after digits, or after one of the counts.
  units: [m, ft, yd, foot, step, steps, pace]
  counts: [a, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, fifteen,
           twenty, thirty, forty, fifty, hundred, few, several, some, of, more]

# Each may use the {fields} that it has here. None may say that crossing is safe.
said:
  guess: possible {word}
  unmeasured: "{name} {direction}, distance unknown."
  not_found: I cannot find any {name}.
  take_care: Take care.
  doubt: The path may be blocked.
  unsure: I cannot tell what the path is like.
  side_traffic: I cannot see traffic from the sides.
  unchecked: "Not checked: {answer}"
  withheld: I have no answer that I can pass on.
