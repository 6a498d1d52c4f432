# How the shipped signal model is trained: walkguide train signals DATA --out runs/signals --folds
# Groups that ../scene_recipe.yaml holds out are left out here too.
version: 1
backbone: microsoft/resnet-18
seed: 0
drawn: 50000
steps: {finder: 7000, reader: 3200, hardening: 1800, tuning: 300}

# Backgrounds for drawn heads, and the source of things that only look like a signal.
streets: [labelmefacade, siftflow, camvid, crosswalk-italy, corners-sf, paths, doors]
# Real heads, boxed as walk, ending or dont_walk.
examples: [signals-mixed]

# Whole frames from the kerb. Each fold's model is tuned on the other folds, and the first ships.
tuned_on: signals-toronto
folds:
  - [t133, t134, t140, t142]
  - [t121, t132, t143]
  - [t135, t141, t144]

# Model-labelled: street pictures that show a pedestrian signal, and examples too poor to learn from.
left_out:
  labelmefacade: [164.jpg, 413.jpg, 586.jpg, 588.jpg, 592.jpg]
  signals-mixed: [049.jpg, 085.jpg, 132.jpg, 144.jpg, 161.jpg, 167.jpg, 200.jpg, 305.jpg, 307.jpg,
                  309.jpg, 414.jpg, 452.jpg]

# Model-labelled: pictures boxed as dont_walk whose hand has a countdown.
ending:
  signals-toronto: [
    IMG_20190112_121525.jpg, IMG_20190112_132857.jpg, IMG_20190112_134002.jpg,
    IMG_20190112_134554.jpg, IMG_20190112_135005.jpg, IMG_20190112_140559.jpg,
    IMG_20190112_140631.jpg, IMG_20190112_140802.jpg, IMG_20190112_140810.jpg,
    IMG_20190112_141121.jpg, IMG_20190112_141240.jpg, IMG_20190112_141807.jpg,
    IMG_20190112_141920.jpg, IMG_20190112_142452.jpg, IMG_20190112_143555.jpg,
    IMG_20190112_143625.jpg]
