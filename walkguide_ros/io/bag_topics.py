"""Which of a bag's topics are the camera, its depth, and the rest of the same robot."""

import logging
from typing import Any

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.bag_reader import BagReader

log = logging.getLogger(__name__)

OUR_PICTURES = ("/walkguide/overlay", "/walkguide/segmentation", "/walkguide/answer_overlay")


def image_topic(reader: BagReader, wanted: str | None) -> str:
    images = _images(reader)
    if wanted:
        return reader.named(wanted, images, "--topic")
    colour = [name for name in images if _is_colour(reader.first(name))]
    copies = {f"{name}/compressed" for name in colour}
    colour = [name for name in colour if name not in copies]
    ours = [name for name in colour if "/camera/image_raw" in f"/{name}"]
    if len(choices := ours or colour or images) != 1:
        found = f"choose one with --topic: {', '.join(choices)}" if choices else "it has none"
        raise WalkguideError(f"{reader.path} needs one image topic; {found}")
    return choices[0]


def depth_topic(reader: BagReader, colour: str, wanted: str | None) -> str | None:
    """Unasked, only depth that is known to be aligned: by its frame, or by having our own name."""
    images = _images(reader)
    if wanted:
        return reader.named(wanted, images, "--depth")
    firsts = {name: reader.first(name) for name in images if "depth" in name.lower()}
    depths = [name for name, first in firsts.items() if name != colour and not _is_colour(first)]
    frame, ours = reader.first(colour).header.frame_id, _beside(colour, "depth")
    aligned = [name for name in depths if name.removesuffix("/compressedDepth") == ours] or [
        name for name in depths if frame and firsts[name].header.frame_id == frame
    ]
    aligned = [name for name in aligned if name.rpartition("/")[0] not in aligned]  # not copies
    if len(aligned) > 1:
        raise WalkguideError(f"{reader.path}: choose one with --depth: {', '.join(aligned)}")
    if depths and not aligned:
        log.warning(
            "%s is not used; if it is aligned to %s, name it with --depth", depths[0], colour
        )
    return aligned[0] if aligned else None


def info_topic(reader: BagReader, camera: str) -> str | None:
    wanted = _beside(camera, "camera_info").lstrip("/")
    return next((one for one in reader.holding("CameraInfo") if one.lstrip("/") == wanted), None)


def robot_topics(reader: BagReader, camera: str, name: str, *kinds: str) -> list[str]:
    """Those called `name` in a namespace that holds the camera, the likeliest first.

    That is the one with `camera/` in it, where a guide would run, and then the innermost.
    """
    path = f"/{camera.lstrip('/')}"
    parts = path.split("/")
    spaces = ["/".join(parts[:depth]) for depth in range(len(parts) - 1, 0, -1)]
    spaces.sort(key=lambda space: not path.startswith(f"{space}/camera/"))
    present = {f"/{topic.lstrip('/')}": topic for topic in reader.holding(*kinds)}
    found = [present[topic] for space in spaces if (topic := f"{space}/{name}") in present]
    if not found and (others := [topic for topic in present if topic.endswith(f"/{name}")]):
        log.warning("%s is not used: %s is outside its namespace", others[0], camera)
    return found


def _images(reader: BagReader) -> list[str]:
    return [
        name
        for name in reader.holding("Image", "CompressedImage")
        if not f"/{name}".removesuffix("/compressed").endswith(OUR_PICTURES)
    ]


def _beside(image: str, name: str) -> str:
    return image.removesuffix("/compressed").rpartition("/")[0] + f"/{name}"


def _is_colour(message: Any) -> bool:
    encoding = message.format if hasattr(message, "format") else message.encoding
    return not encoding.startswith(("mono", "16UC1", "32FC1"))
