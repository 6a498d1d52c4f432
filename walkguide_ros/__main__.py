import sys

from walkguide_ros.cli.main import main

sys.exit(main())
