# Model-labelled outlines, each inside one thing: x, y pairs in percent of the picture.
version: 1
pictures:
  "sangdo14.jpg":
    - ["hand rail|wall/fence", [0, 18, 27, 34, 0, 33]]
  "sangdo16.jpg":
    - ["hand rail|wall/fence", [0, 42, 16, 32, 31, 32, 30, 40, 20, 41, 15, 50, 0, 56]]
    - [pedestrian, [7, 19, 12, 19, 15, 26, 7, 25]]
  "sangdo17.jpg":
    - ["hand rail|wall/fence", [0, 45, 14, 34, 28, 34, 20, 41, 0, 54]]
  "sangdo19.jpg":
    - ["other walkable surface|stairs down", [0, 61, 90, 60, 100, 72, 100, 100, 0, 100]]
    - [stairs down, [0, 57, 26, 50, 70, 50, 89, 56, 90, 60, 0, 61]]
    - ["hand rail|wall/fence", [0, 39, 20, 39, 30, 30, 28, 42, 24, 48, 0, 52]]
    - [pedestrian, [23, 17, 26, 17, 28, 22, 27, 28, 24, 28, 23, 22]]
    - [pedestrian, [9, 15, 12, 15, 13, 24, 9, 24]]
  "sangdo20.jpg":
    - ["hand rail|wall/fence", [0, 39, 17, 35, 27, 22, 28, 29, 20, 48, 0, 53]]
    - [pedestrian, [20, 10, 23, 10, 25, 16, 24, 22, 21, 20]]
  "sangdo22.jpg":
    - ["hand rail|wall/fence", [0, 39, 20, 25, 21, 35, 0, 58]]
    - [pedestrian, [2, 15, 6, 15, 9, 22, 9, 31, 3, 32, 0, 22]]
    - [pedestrian, [36, 9, 39, 9, 39, 19, 36.5, 19]]
    - [pedestrian, [41, 9, 44, 9, 43, 17, 41, 17]]
  "sangdo39.jpg":
    - ["hand rail|wall/fence", [76, 0, 100, 0, 100, 37, 88, 21]]
  "sangdo50.jpg":
    - ["obstacle|pole", [19, 11, 29, 10, 30, 36, 23, 37]]
    - ["obstacle|pole", [57, 11, 61, 11, 61, 37, 57, 37]]
    - ["hand rail|wall/fence", [63, 17, 71, 17, 71, 37, 62, 37]]
    - [other walkable surface, [33, 32, 56, 32, 56, 38, 33, 38]]
  "sangdo51.jpg":
    - ["obstacle|pole", [0, 15, 6, 15, 16, 58, 9, 59, 0, 35]]
    - ["obstacle|pole", [58, 16, 65, 16, 63, 59, 57, 59]]
    - ["hand rail|wall/fence", [66, 26, 82, 27, 79, 58, 64, 58]]
    - [other walkable surface, [20, 46, 56, 46, 56, 60, 18, 61]]
    - ["other walkable surface|escalator", [27, 35, 55, 35, 56, 45, 23, 45]]
