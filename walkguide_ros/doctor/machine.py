"""What is installed, what is missing, and how to get it."""

import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from walkguide_ros.doctor.finding import Finding, Level
from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.extras import EXTRAS, cure_for, how_to_get, is_jetson
from walkguide_ros.runtime.backends import choose
from walkguide_ros.runtime.gpu import gpu_name
from walkguide_ros.settings import Settings

LIBRARIES = {"NumPy": "numpy", "OpenCV": "cv2", "ONNX Runtime": "onnxruntime"}
JETPACK = ("numpy", "cv2", "tensorrt")
OFFLINE_CORES = Path("/sys/devices/system/cpu/offline")


def libraries() -> Iterator[Finding]:
    """Nothing else can be checked without these."""
    system = f"{platform.system()} {platform.release()}, {platform.machine()}"
    text = f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}"
    yield Finding(Level.OK, "Jetson" if is_jetson() else "Machine", text)
    if is_jetson():
        yield from _jetson()  # first, since loading ONNX Runtime may be what crashes
    for subject, name in LIBRARIES.items():
        try:
            module = import_module(name)
        except Exception as error:  # one that was built for another NumPy raises anything
            yield Finding(Level.FAIL, subject, one_line(error), how_to_get(name))
        else:
            yield Finding(Level.OK, subject, f"{module.__version__} in {_home(name)}")


def parts(settings: Settings) -> Iterator[Finding]:
    yield _gpu(settings)
    yield _ros()
    for extra, modules in EXTRAS.items():
        missing = [name for name in modules if not find_spec(name)]
        if missing:
            text = f"lacks {', '.join(missing)}"
            yield Finding(Level.ABSENT, f"[{extra}]", text, cure_for(missing[0]))
        else:
            yield Finding(Level.OK, f"[{extra}]", "installed")
    if all(map(find_spec, EXTRAS["robot"])):
        yield from _speech(settings)


def _home(module: str) -> Path | None:
    """The folder that it is imported from."""
    spec = find_spec(module)
    if not spec or not spec.origin:
        return None
    return Path(spec.origin).parents[1 if spec.submodule_search_locations else 0]


def _jetson() -> Iterator[Finding]:
    for module in JETPACK:
        if (home := _home(module)) is None:
            continue
        if any(home.is_relative_to(own) for own in _pip_folders()):
            cure = f"pip uninstall the package that gives {module}"
            yield Finding(Level.WARN, "JetPack", f"{module} in {home} hides JetPack's", cure)
    if OFFLINE_CORES.exists() and (cores := OFFLINE_CORES.read_text().strip()):
        text = f"cores {cores} are off, which crashes some ONNX Runtime builds"
        yield Finding(Level.WARN, "Power mode", text, "choose an nvpmodel mode with every core")


def _pip_folders() -> list[Path]:
    venv = [Path(sys.prefix)] if sys.prefix != sys.base_prefix else []
    return [*venv, Path.home() / ".local"]


def _gpu(settings: Settings) -> Finding:
    gpu, backend = gpu_name(), choose(settings.model.backend)
    if gpu is None and is_jetson():
        cure = "join the video and render groups, or start the container with --runtime nvidia"
        return Finding(Level.FAIL, "GPU", "CUDA finds none", cure)
    if gpu is None:
        return Finding(Level.ABSENT, "GPU", f"no NVIDIA GPU or driver; the back end is {backend}")
    if backend in ("tensorrt", "cuda"):
        return Finding(Level.OK, "GPU", f"{gpu}; the back end is {backend}")
    if settings.model.backend != "auto":
        cure = "leave model.backend at auto"
    elif find_spec("tensorrt") or find_spec("tensorrt_rtx"):
        cure = cure_for("polygraphy")
    elif is_jetson():
        cure = cure_for("tensorrt")
    else:
        cure = "pip install tensorrt '.[tensorrt]' in the clone, or '.[rtx]' for an RTX card"
    return Finding(Level.WARN, "GPU", f"{gpu} is unused; the back end is {backend}", cure)


def ros_fault() -> str:
    """Empty if a node can start. In a process of its own, since the ROS wheels restart Python."""
    code = "import rclpy, walkguide_ros.msg as m; m.Decision.__import_type_support__()"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    return (result.stderr.strip() or "it crashed").splitlines()[-1] if result.returncode else ""


def _ros() -> Finding:
    if fault := ros_fault():
        level = Level.FAIL if find_spec("rclpy") else Level.ABSENT
        return Finding(level, "ROS 2", fault, "run scripts/setup in the clone, and activate .venv")
    return Finding(Level.OK, "ROS 2", f"rclpy in {_home('rclpy')}, and our messages are built")


def _speech(settings: Settings) -> Iterator[Finding]:
    from walkguide_ros.guidance.phrases import Phrases
    from walkguide_ros.speech.outputs import Player
    from walkguide_ros.speech.voice import Voice

    speech = settings.speech
    language = Phrases.read(settings.guidance.phrases).voice
    try:
        voice = Voice(language, speech.rate, speech.volume, speech.piper)
        voice.render("Stop.")
    except WalkguideError as error:
        yield Finding(Level.FAIL, "Voice", str(error), "sudo apt-get install espeak-ng")
    else:
        yield Finding(Level.OK, "Voice", voice.name)
    if speech.device == "none":
        return
    try:
        player = Player(speech.device)
    except WalkguideError as error:
        cure = "install libportaudio2, connect the headset, and name it in speech.device"
        yield Finding(Level.WARN, "Sound", str(error), cure)
    else:
        player.close()
        yield Finding(Level.OK, "Sound", player.name)
