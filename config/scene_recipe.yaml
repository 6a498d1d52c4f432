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
  corners-sf: {development: ["*4423PM"], final: ["*4105PM", "*4554PM"]}
  crosswalk-italy: {development: [block8], final: [block9]}
  dhcn-indoor: {final: ["*"]}
  doors: {development: [e*], final: [f*]}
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
  sim: {development: ["*00"], final: ["*50"]}
  stairs-clinic: {development: [marshfield-S1], final: [marshfield-S3]}
  stairs-france: {development: ["5[0-4]"], final: ["5[5-9]"]}
