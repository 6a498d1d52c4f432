# Copy this file and pass it as params_file. docs/settings.md lists every setting and its default.
# Every node reads the same settings, and Nav2's footprints, speeds and frames follow from them.
/**:
  ros__parameters:
    handler:
      side: right
    # Where TF does not connect the base to the camera:
    # camera:
    #   height: 0.8
    #   pitch: 10.0
    # With a depth camera, so that one which never starts is a stop:
    # depth:
    #   mode: required
    # To have the narrator look at the path on the move, and not only on a stop:
    # narrator:
    #   period: 5.0
