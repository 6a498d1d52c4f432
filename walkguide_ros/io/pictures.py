"""Picture files, as RGB arrays."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import written_whole

PICTURE_SUFFIXES = {".bmp", ".jfif", ".jpeg", ".jpg", ".png", ".ppm", ".tif", ".tiff", ".webp"}
FORMATS = ("JPEG", "PNG", "BMP", "PPM", "TIFF", "WEBP")
MOST_PIXELS = 2**26
"""Of any picture, mask, depth image or frame. A 64-megapixel photo fits."""
HEIF_SUFFIXES = {".avif", ".heic", ".heif"}
"""What phones save, and OpenCV cannot read."""


def check_size(width: int, height: int, origin: str) -> None:
    if width * height > MOST_PIXELS:
        raise _too_large(f"{origin} is {width}x{height}")


@contextmanager
def opened(source: Path | io.BytesIO, origin: str) -> Iterator[Image.Image]:
    """Reads only the header, so that a small file cannot unpack into all of memory."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            picture = Image.open(source, formats=FORMATS)
        with picture:
            check_size(*picture.size, origin)
            yield picture
    except Image.DecompressionBombError:
        raise _too_large(f"{origin} is too large") from None
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises all three for damage
        if isinstance(error, OSError) and error.filename:
            raise WalkguideError(f"cannot read {origin}: {error.strerror}") from None
        raise _no_picture(origin) from None


def picture_shape(path: Path) -> tuple[int, int]:
    """The height and width that `read_picture` would give."""
    with opened(path, str(path)) as picture:
        # Pillow itself turns a TIFF's size, and for a PNG's own method it would decode the pixels.
        turn = Image.Image.getexif(picture).get(ExifTags.Base.Orientation, 1)
        return picture.size if turn > 4 and picture.format != "TIFF" else picture.size[::-1]


def decode(encoded: np.ndarray, origin: str, mode: int = cv2.IMREAD_UNCHANGED) -> np.ndarray:
    with opened(io.BytesIO(encoded.tobytes()), origin) as picture:
        return _pixels(picture, encoded, origin, mode)


def decode_picture(encoded: np.ndarray, origin: str) -> np.ndarray:
    """Any colour depth or EXIF rotation comes out as upright 8-bit RGB."""
    return cv2.cvtColor(decode(encoded, origin, cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGB)


def read_pixels(path: Path, mode: int = cv2.IMREAD_UNCHANGED) -> np.ndarray:
    with opened(path, str(path)) as picture:
        return _pixels(picture, np.fromfile(path, np.uint8), str(path), mode)


def read_picture(path: Path) -> np.ndarray:
    return cv2.cvtColor(read_pixels(path, cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGB)


def encode_jpeg(rgb: np.ndarray, quality: int = 95) -> bytes:
    return cv2.imencode(".jpg", rgb[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def write_png(path: Path, pixels: np.ndarray) -> None:
    """Writes RGB, or one channel of class ids or depth. The file is whole or absent."""
    ordered = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR) if pixels.ndim == 3 else pixels
    with written_whole(path) as scratch:
        scratch.write_bytes(cv2.imencode(".png", ordered)[1].tobytes())


def _pixels(picture: Image.Image, encoded: np.ndarray, origin: str, mode: int) -> np.ndarray:
    # OpenCV 4.8, which JetPack has, fills in a JPEG that is cut short, and does not turn a WebP.
    if isinstance(picture, JpegImagePlugin.JpegImageFile):
        assert picture.fp  # Pillow has read as far as the pixels, so past any thumbnail's end
        if encoded.tobytes().find(b"\xff\xd9", picture.fp.tell()) < 0:
            raise _no_picture(origin)
    if picture.format == "WEBP" and mode == cv2.IMREAD_COLOR:
        return np.array(ImageOps.exif_transpose(picture).convert("RGB"))[..., ::-1].copy()
    try:
        pixels = cv2.imdecode(encoded, mode)
    except cv2.error:
        pixels = None
    if pixels is None:
        raise _no_picture(origin)
    return pixels


def _too_large(what: str) -> WalkguideError:
    return WalkguideError(f"{what}, over the limit of {MOST_PIXELS // 10**6} megapixels: shrink it")


def _no_picture(origin: str) -> WalkguideError:
    if Path(origin).suffix.lower() in HEIF_SUFFIXES:
        return WalkguideError(f"{origin} is HEIC or AVIF: export it as JPEG or PNG")
    return WalkguideError(f"{origin} is damaged, or not a picture")
