"""Prints Nav2's parameter file for a file of our settings.

The launch file runs this as a program, since `ros2 launch` may be under a Python without our
libraries.
"""

import argparse
import os
import sys
from pathlib import Path

import yaml

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import check, shipped
from walkguide_ros.io.nav2 import Nav2Setup, nav2_parameters
from walkguide_ros.io.parameter_files import guide_settings


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints Nav2's parameters. See docs/nav2.md.")
    parser.add_argument("params_file", nargs="?", type=Path, default=shipped("config/params.yaml"))
    for name in Nav2Setup.model_fields:
        parser.add_argument(f"--{name}", default=argparse.SUPPRESS)
    options = {"distro": os.environ.get("ROS_DISTRO", "jazzy")} | vars(parser.parse_args())
    try:
        settings = guide_settings(Path(options.pop("params_file")))
        parameters = nav2_parameters(settings, check(Nav2Setup, options, "Nav2"))
    except WalkguideError as error:
        sys.exit(str(error))
    dumper = yaml.SafeDumper
    dumper.ignore_aliases = lambda *_: True  # type: ignore[method-assign]  # ROS cannot read them
    print(yaml.dump(parameters, Dumper=dumper, width=1000), end="")


if __name__ == "__main__":
    main()
