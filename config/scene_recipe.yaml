# How the shipped scene model is trained: walkguide train scene DATA --out runs/scene
version: 1

# Groups that are never trained on, as shell patterns over each set's index.csv.
# `development` guides choices. `final` is scored once for the model card and guides nothing.
held_out:
  aizu-low-camera: {development: ["2020*", "200425", "191231"], final: ["191209"]}
  barriers:
    development: [bollard_r*, barrier_block, barrier_gate, kerb_height_lowered]
    final: [bollard_f*, barrier_wire_gate, barrier_kissing_gate, barrier_lift_gate,
            barrier_jersey_barrier, kerb_height_raised, fire_hydrant_pillar, crossing_type_zebra]
  camvid: {development: [0006R0], final: [Seq05VD]}
  cityscapes-small: {final: [val]}
  corners-sf: {development: ["*4423PM"], final: ["*4105PM", "*4554PM"]}
  crosswalk-italy: {development: [block8], final: [block9]}
  dhcn-indoor: {final: ["*"]}
  doors: {development: [e*], final: [f*]}
  floors-public: {development: [lobby_01], final: [mall_01, hospital_01]}
  gmrpd: {final: ["*"]}
  labelmefacade: {development: ["*palma*"], final: ["*davis", "*london*", "*coruna*"]}
  legged-robot: {final: ["*"]}
  lums-road: {development: [block4]}
  nyu-depth-v2: {development: [block05, block12], final: [block09, block20, block26]}
  office-tower: {development: ["floor[3-6]"], final: ["floor2?", basement*]}
  paths: {development: [footpath-ds, surfaceai-sett-*], final: [gardens-point, footpath-lal]}
  potholes: {development: ["08[0-4]"], final: ["08[5-9]"]}
  sidewalk-sequence: {development: ["*"]}
  siftflow: {development: ["*_gre"], final: [street_urb*]}
  signals-toronto: {development: [t140, t133], final: [t142, t134]}
  sim: {development: ["*[0-4]0"], final: ["*[5-9]0"]}
  stairs-clinic: {development: [marshfield-S1], final: [marshfield-S3]}
  stairs-france: {development: ["5[0-4]"], final: ["5[5-9]"]}
  stairs-updown: {development: [day20210917, day20210915], final: [day20210903, day20210825]}
  tactile-campus: {final: [grounds]}
  vistas-kerbs: {development: ["*[0-4]0"], final: ["*[5-9]0", "*[5-9]5"]}

network:
  backbone: facebook/dinov2-small
  tuned_blocks: 4  # counted from the top; the rest stay as pretrained
  width: 448
  height: 252

schedule:
  seed: 0
  steps: 3400
  batch: 8  # shared between the processes
  decoder_rate: 1.5e-3
  backbone_rate: 6.0e-5  # of the last block; low, to keep what pretraining knows of other places
  layer_decay: 0.8

# Small or rare things that must not be missed count for more in the loss.
emphasis: {pole: 3, pedestrian: 3, rider: 3, curb: 2.5, tactile paving: 2, stairs: 1.5,
           warning paving: 2, stairs down: 2.5, escalator: 1.5, hand rail: 1.5, obstacle: 1.3}

# The exported model's odds of these classes are multiplied by this, so that they win a close call.
# To try other values, change them and train again into the same folder: it only exports.
caution: {pedestrian: 3, rider: 3}

# Shorthands for the labels below.
unions:
  footway: sidewalk|other walkable surface|tactile paving|warning paving
  tactile: tactile paving|warning paving
  flight: stairs|stairs down|escalator
  carriageway: road|crosswalk
  structure: building|wall/fence|opening-door|hand rail
  plant: tree|vegetation
  street thing: pedestrian|rider|pole|obstacle|traffic sign|traffic light
  upright: building|wall/fence|opening-door|hand rail|tree|vegetation|pedestrian|rider|pole|obstacle|
    traffic sign|traffic light|vehicle|animal|sky|stairs

# What each set's own class names mean. `a|b` is "one of these". After `~` come the classes that
# the set's labellers sometimes painted over. A class left out says nothing, unless `*` covers it.
# `share` is the set's weight in a batch. `grey` is the chance of removing a set's colour cast.
# `cut_outs` are the classes that are cut from this set and pasted on other pictures' ground.
# `mend` and `cut_boxes` ask for `walkguide dataset label`: DETR's things, and SAM's masks of boxes.
sets:
  sim:
    share: 30
    exact: true
    cut_outs: [obstacle, pole]
  nyu-depth-v2:
    share: 12
    cut_outs: [person, chair, box, bag, night stand, lamp, toilet, otherfurniture, otherprop]
    classes:
      unlabelled: unlabeled
      wall: wall/fence ~ pole|opening-door
      ceiling: wall/fence
      floor: other walkable surface
      floor mat: other walkable surface
      door: opening-door
      person: pedestrian
      stairs: flight
      window: wall/fence|opening-door
      blinds: wall/fence|obstacle
      curtain: wall/fence|obstacle
      picture: wall/fence|obstacle
      mirror: wall/fence|obstacle
      whiteboard: wall/fence|obstacle
      otherstructure: structure|obstacle|pole|flight
      otherprop: obstacle ~ vegetation|wall/fence
      "*": obstacle
  siftflow:
    share: 6
    cut_outs: [person]
    classes:
      awning: building
      balcony: building
      boat: vehicle|obstacle
      bridge: structure
      building: building ~ structure|street thing
      bus: vehicle
      car: vehicle
      crosswalk: crosswalk
      desert: terrain
      door: opening-door
      fence: wall/fence|hand rail
      field: terrain|vegetation
      grass: terrain
      mountain: terrain|plant|obstacle
      person: pedestrian ~ rider
      plant: vegetation ~ tree
      pole: pole
      river: water body
      road: road ~ crosswalk|curb|street thing
      rock: obstacle|terrain
      sand: terrain
      sea: water body
      sidewalk: sidewalk ~ curb|tactile|street thing
      sign: traffic sign|building
      sky: sky ~ pole
      staircase: flight
      streetlight: pole
      tree: tree ~ vegetation|pole
      window: building
  labelmefacade:
    share: 10
    mend: true
    classes:
      building: building ~ structure|street thing|flight
      car: vehicle
      door: opening-door
      pavement: sidewalk ~ curb|tactile|street thing|tree
      road: road ~ crosswalk|curb|street thing
      sky: sky ~ pole
      vegetation: plant|terrain ~ street thing
      window: building
  camvid:
    share: 4
    cut_outs: [pedestrian, bicyclist]
    classes:
      sky: sky
      building: building ~ structure
      pole: pole ~ obstacle
      road: carriageway
      pavement: sidewalk ~ curb|tactile
      tree: plant
      sign: traffic sign|traffic light
      fence: wall/fence|hand rail
      car: vehicle
      pedestrian: pedestrian
      bicyclist: rider
  lums-road:
    share: 3
    mend: true
    grey: 0.8
    classes:
      obstacle: street thing|vehicle|plant|structure
      road: road ~ crosswalk|pedestrian
      sidewalk: sidewalk|curb|terrain ~ plant|street thing
      speed bump: carriageway
  stairs-france: {share: 1.5, classes: {stairs: flight}}
  tactile-paving: {share: 0.7, classes: {tactile paving: tactile}}
  crosswalk-italy: {share: 3, grey: 0.4, classes: {crosswalk: crosswalk ~ road|street thing|vehicle}}
  signals-mixed:
    share: 1.5
    classes:
      crosswalk: crosswalk ~ road|curb|sidewalk|street thing|vehicle
      walk: traffic light
      dont_walk: traffic light
  signals-toronto: {share: 3.5, mend: true, classes: {walk: traffic light, dont_walk: traffic light}}
  potholes: {share: 1.2, classes: {pothole: inaccessible surface}}
  doors: {share: 2, cut_boxes: {door: opening-door}, classes: {door: opening-door ~ structure|pedestrian|obstacle}}
  cityscapes-small:
    share: 7
    classes:
      dynamic: obstacle|animal|vehicle|traffic sign|pedestrian
      ground: footway|road|curb|terrain
      road: road ~ crosswalk
      sidewalk: sidewalk ~ curb|tactile
      parking: road|sidewalk|curb
      rail track: railway track
      building: building ~ structure|flight
      wall: wall/fence
      fence: wall/fence|hand rail ~ opening-gate|obstacle
      guard rail: guard rail/road barrier|wall/fence
      bridge: structure
      tunnel: structure
      pole: pole
      traffic light: traffic light
      traffic sign: traffic sign
      vegetation: plant
      terrain: terrain ~ curb|vegetation
      sky: sky
      person: pedestrian
      rider: rider
      car: vehicle
      truck: vehicle
      bus: vehicle
      train: vehicle
      motorcycle: vehicle
      bicycle: vehicle
  vistas-kerbs:
    share: 3.5
    classes:
      curb: curb
      curb cut: curb|sidewalk|tactile
      fence: wall/fence ~ hand rail|opening-gate|street thing
      wall: wall/fence ~ street thing
      guard rail: guard rail/road barrier|wall/fence|hand rail
      barrier: guard rail/road barrier|wall/fence|obstacle|curb|road
      rest: footway|carriageway|terrain|upright
  kth-paving:
    share: 2
    classes:
      little brick: footway|road
      big brick: footway
      little stone: footway
      big stone: footway
      asphalt: footway|road
      other: footway|road
      stair: stairs
      stair down: stairs down
      stair either: flight
  floors-public:
    share: 2.5
    classes:
      floor: other walkable surface
      not floor: upright
  stairs-updown:
    share: 4
    classes:
      stair_down: stairs down ~ escalator|hand rail|wall/fence|pedestrian
      stair_up: stairs ~ escalator|hand rail|wall/fence|pedestrian
  station-sangdo:
    share: 2.5
    classes:
      floor: other walkable surface
      floor or paving: other walkable surface|tactile
      guiding bars: tactile paving
      warning dots: warning paving
      either paving: tactile
      wall: wall/fence ~ hand rail|obstacle
      obstacle: obstacle|pole
      stairs up: stairs
      stairs down: stairs down
      escalator: escalator
  tactile-campus:
    share: 1.2
    classes:
      ground: sidewalk|other walkable surface
      guiding bars: tactile paving
      warning dots: warning paving
      wall: structure
      obstacle: obstacle
      stairs up: stairs ~ hand rail
      stairs down: stairs down
      lift: opening-door
  penn-fudan:
    share: 1
    cut_outs: [pedestrian]
    classes: {pedestrian: pedestrian}
  coco-things:
    share: 0.5
    cut_outs: [bicycle, motorcycle, bench, dog, suitcase, chair, potted plant]
    classes:
      background: unlabeled
      person: pedestrian|rider
      bicycle: vehicle|obstacle
      motorcycle: vehicle
      car: vehicle
      bus: vehicle
      train: vehicle
      truck: vehicle
      traffic light: traffic light
      stop sign: traffic sign
      cat: animal|obstacle
      dog: animal|obstacle
      backpack: obstacle|pedestrian
      handbag: obstacle|pedestrian
      umbrella: obstacle|pedestrian
      potted plant: obstacle|vegetation
      "*": obstacle
  # These have no labels but the model-labelled ones in outlines/.
  walks: {share: 6}
  corners-sf: {share: 2, mend: true}
  paths: {share: 2.5, mend: true}
  barriers: {share: 2.5, mend: true}
  stairs-clinic: {share: 2.5}
  office-tower: {share: 2, mend: true}
  rover-corridor: {share: 0.8}
  # These are only scored.
  aizu-low-camera: {}
  legged-robot: {}
  dhcn-indoor:
    classes:
      cabinet: obstacle
      ceiling: wall/fence
      chair: obstacle
      door: opening-door
      elevator: opening-door
      railing: hand rail|wall/fence
      floor: other walkable surface
      stairs: flight
      plant: vegetation|obstacle
      wall: wall/fence
  gmrpd: {classes: {drivable: footway|road, anomaly: obstacle}}

# For `walkguide dataset complete`: each set's usual camera, estimated by eye. `reach` is the distance
# to the farthest ground in view, which gives a picture its pitch.
cameras:
  aizu-low-camera: {height: 0.65, hfov: 69, reach: 40}
  barriers: {height: 1.5, hfov: 55, reach: 15}
  camvid: {height: 1.15, hfov: 62, reach: 60}
  corners-sf: {height: 1.5, hfov: 68, reach: 40}
  crosswalk-italy: {height: 1.4, hfov: 63, reach: 40}
  dhcn-indoor: {height: 0.8, hfov: 65, reach: 8}
  doors: {height: 1.5, hfov: 55, reach: 5}
  labelmefacade: {height: 1.6, hfov: 55, reach: 35}
  legged-robot: {height: 0.6, hfov: 90}
  lums-road: {height: 0.65, hfov: 60, reach: 40}
  nyu-depth-v2: {height: 1.35, hfov: 63.3, reach: 5}
  office-tower: {height: 1.5, hfov: 68, reach: 9}
  paths: {height: 1.4, hfov: 63, reach: 30}
  potholes: {height: 1.4, hfov: 50, reach: 15}
  rover-corridor: {height: 0.2, hfov: 100, reach: 10}
  sidewalk-sequence: {height: 0.65, hfov: 60, reach: 40}
  siftflow: {height: 1.6, hfov: 52, reach: 60}
  signals-toronto: {height: 1.3, hfov: 58, reach: 60}
  stairs-clinic: {height: 1.4, hfov: 63, reach: 3}
  stairs-france: {height: 1.5, hfov: 52, reach: 3}
  tactile-paving: {height: 1.4, hfov: 63, reach: 12}
