# Everything that the robot says. To add a language, copy this file and set guidance.phrases.
# A description has at most 12 words, so keep names to two words and distances to three.
version: 1
voice: en-gb  # an espeak-ng language

# By whole metres, from zero. The last one covers everything beyond.
distances:
  metres: [very close, one metre, two metres, three metres, four metres, five metres, six metres,
           seven metres, eight metres, nine metres, ten metres, over ten metres]
  feet: [very close, three feet, six feet, ten feet, thirteen feet, sixteen feet, twenty feet,
         twenty-three feet, twenty-six feet, thirty feet, over thirty feet]
  steps: [very close, one step, three steps, four steps, six steps, seven steps, eight steps,
          ten steps, eleven steps, thirteen steps, fourteen steps, over fourteen steps]
directions: {ahead: ahead, left: to the left, right: to the right}
clock: [at twelve o'clock, at one o'clock, at two o'clock, at three o'clock, at four o'clock,
        at five o'clock, at six o'clock, at seven o'clock, at eight o'clock, at nine o'clock,
        at ten o'clock, at eleven o'clock]

names:
  unlabeled: unclear ground
  road: road
  curb: kerb
  sidewalk: footway
  guard rail/road barrier: barrier
  crosswalk: crossing
  paved trail: path
  building: building
  wall/fence: wall
  hand rail: railing
  opening-door: door
  opening-gate: gate
  pedestrian: person
  rider: cyclist
  animal: animal
  stairs: stairs
  water body: water
  other walkable surface: floor
  inaccessible surface: broken ground
  railway track: railway track
  obstacle: obstacle
  vehicle: vehicle
  traffic sign: sign
  traffic light: traffic light
  pole: pole
  bus stop: bus stop
  bike rack: bike rack
  sky: open edge
  tree: tree
  vegetation: bushes
  terrain: soft ground
  tactile paving: tactile paving
  warning paving: warning paving
  stairs down: stairs down
  escalator: escalator
  ticket gate: ticket gate
  # What depth finds.
  step: step up
  drop: drop
  slope: steep slope
  overhang: low overhang

# Each may use the {fields} that it has here, in any order.
sentences:
  ready: Ready.
  ready_without_depth: Ready. I cannot measure drops.
  starting_off: Walking on.
  stop: Stop. {why}
  slowing: Slowing. Something may be in the way.
  refused: No. {why}
  following: Following a {name}.
  approaching: Moving {name} {direction}, {distance}.
  gap_passed: We are through the gap.
  turn_left: Turning left, {distance}.
  turn_right: Turning right, {distance}.
  far_side: Far kerb, {distance}.
  in_road_ahead: We are still in the road. Nearer kerb ahead, {distance}.
  in_road_behind: We are still in the road. Nearer kerb behind you, {distance}.
  hazard: "{name} {direction}, {distance}."
  narrow: Narrow gap, {distance}. Step in behind me.
  item: "{name}, {distance}"
  separator: "; "
  left: "On the left: {items}."
  right: "On the right: {items}."
  path: "On the path: {items}."
  left_empty: Nothing seen on the left.
  right_empty: Nothing seen on the right.
  path_empty: "{name}, clear for {distance}."
  destination: "{name} at the goal, {distance} {direction}."
  destination_hidden: The goal is hidden, {distance} {direction}.
  destination_unseen: Goal out of view, {distance} {direction}.
  walk: Go. The path is clear.
  walk_until: Blocked farther on. {why}
  unknown: Nothing is known.

# Reasons that have no thing to name.
reasons:
  unseen: I cannot see the path ahead.
  no_turn: I will not turn on the spot beside this edge.
  caution: Something may be in the way. Press proceed to go on.
  arrived: We have arrived.
  no_route: I have no route.
  halted: You halted me. Press proceed to go on.
  released: The handle is not held.
  creep: Creeping.
  frozen: My camera has frozen.
  clock: My clock is wrong.
  two_guides: Two guides are running.
  no_speech: My voice has failed.
  starting: I am starting up.
  dark: It is too dark to see.
  blinded: My camera is covered or dazzled.
  late: My camera is lagging.
  no_frames: I have no picture from my camera.
  no_depth: I cannot measure depth.
  no_calibration: My camera is not calibrated.
  no_pose: I do not know my position.
  bad_input: I cannot read my camera.
  bad_settings: My settings are wrong.
  model_error: My vision has failed.

# Answers to the handler's buttons.
replies:
  street: Crossing.
  kerb_up: Going up the kerb.
  stairs: Taking the stairs.
  paving: Going on.
  press_again: I cannot see traffic from the sides. Press again to cross.
  no_stairs: I cannot take stairs.
  nothing_to_answer: I am not waiting for you.
  halt_ended: Going on.
  creep_on: Creeping. I may touch things.
  creep_off: Creep is off.
  handle_held: Handle held.
  nothing_said: I have said nothing yet.
  faster: Faster.
  slower: Slower.
  fastest: This is my fastest pace.
  slowest: This is my slowest pace.

# Replies to a question, other than its answer.
narrator:
  looking: Let me look.
  loading: I will look once I have started up.
  absent: I cannot answer that. My narrator is not available.
  failed: My narrator has failed. I can still guide you.
  unclear: That question was empty or too long.
  no_view: I cannot see well enough to answer.
  moved_on: The view has changed. Ask again when we stand still.
  too_slow: I could not answer in time.

# Said by the speech node, of what the guide cannot report itself.
alarms:
  no_guide: My guide has stopped working.
  no_gate: My speed control has stopped working.
  no_command: My planner has gone silent.
  bad_command: My planner has failed.

# Added to a stop at a crossing. They report the signal, and must never say that crossing is safe.
signals:
  new_walk: The signal has just changed to walk.
  walk: The signal already shows walk.
  none: I see no signal.
  ending: The signal is counting down.
  dont_walk: The signal shows don't walk.
  unknown: I cannot read the signal.
