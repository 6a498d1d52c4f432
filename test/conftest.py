import os
import sys

import pytest
from hypothesis import settings

from walkguide_ros import Guide
from walkguide_ros.files import shipped

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# DDS stays on this machine, in a domain of its own.
os.environ.pop("ROS_STATIC_PEERS", None)
os.environ["ROS_DOMAIN_ID"] = str(50 + os.getpid() % 50)
if os.environ.get("ROS_DISTRO") == "humble":
    os.environ["ROS_LOCALHOST_ONLY"] = "1"
else:
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
# Fast DDS reads its profile once for a process, whichever test comes first.
os.environ.setdefault("FASTRTPS_DEFAULT_PROFILES_FILE", str(shipped("config/fastdds.xml")))


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    os.environ.setdefault("HF_HOME", os.path.expanduser("~/.cache/huggingface"))  # noqa: PTH111
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def _own_accelerator():
    """Accelerate keeps its first precision for the whole process."""
    yield
    if state := sys.modules.get("accelerate.state"):
        state.AcceleratorState._reset_state(True)


@pytest.fixture(scope="session")
def loaded_guide(_own_cache):
    return Guide()


@pytest.fixture(scope="module")
def walker(loaded_guide):
    """For property tests that change the settings, and start each walk themselves."""
    settings = loaded_guide.settings
    yield loaded_guide
    loaded_guide.settings = settings


@pytest.fixture
def guide(loaded_guide):
    settings = loaded_guide.settings
    loaded_guide.reset()
    yield loaded_guide
    loaded_guide.settings = settings
