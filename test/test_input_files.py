"""Pictures, video and depth as phones and people save them."""

import struct
import zlib
from fractions import Fraction

import av
import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageOps

from walkguide_ros import Settings, WalkguideError
from walkguide_ros.files import shipped
from walkguide_ros.io import pictures
from walkguide_ros.io.depth_files import read_depth
from walkguide_ros.io.inputs import open_inputs
from walkguide_ros.io.pictures import decode_picture, encode_jpeg, picture_shape, read_picture
from walkguide_ros.training.label_files import read_mask

PHOTO = Image.open(shipped("models/sample.jpg")).resize((160, 96))
RGB = np.asarray(PHOTO)


def frames(*paths, **options):
    recordings = open_inputs(list(map(str, paths)), Settings(), **options)
    return [frame for recording in recordings for frame in recording.frames]


def is_like(rgb, true=RGB):
    return rgb.shape == true.shape and np.abs(rgb.astype(int) - true).mean() < 7


def write_video(path, rgb, turn=0, is_mirrored=False, stretch=1):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", rate=10)
        codec = stream.codec_context
        codec.height, codec.width = rgb.shape[:2]
        codec.sample_aspect_ratio = Fraction(stretch)
        stream.set_display_rotation(turn, hflip=is_mirrored)
        for shift in range(0, 200, 5):
            frame = av.VideoFrame.from_ndarray(np.roll(rgb, shift, 1).copy(), format="rgb24")
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


@pytest.mark.parametrize("suffix", ["JPG", "png", "webp", "tif"])
@pytest.mark.parametrize("turn", [2, 3, 6, 8])
def test_a_photo_is_read_as_a_viewer_shows_it(tmp_path, suffix, turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = turn
    PHOTO.save(path := tmp_path / f"rue é.{suffix}", exif=exif)
    stored = PHOTO.copy()
    stored.info["exif"] = exif.tobytes()
    shown = np.asarray(ImageOps.exif_transpose(stored))
    assert is_like(frames(path)[0].rgb, shown)
    assert picture_shape(path) == shown.shape[:2]


@pytest.mark.parametrize(
    ("mode", "suffix"), [("RGBA", "png"), ("LA", "png"), ("P", "png"), ("CMYK", "jpg")]
)
def test_any_colour_model_becomes_rgb(tmp_path, mode, suffix):
    PHOTO.convert(mode).save(path := tmp_path / f"a.{suffix}")
    assert is_like(read_picture(path), np.asarray(PHOTO.convert(mode).convert("RGB")))


def test_sixteen_bits_become_eight(tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), RGB[..., ::-1].astype(np.uint16) * 257)
    assert (read_picture(tmp_path / "a.png") == RGB).all()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data())
def test_a_damaged_jpeg_is_a_picture_or_one_error(data):
    jpeg = bytearray(encode_jpeg(RGB))
    jpeg[data.draw(st.integers(0, 700))] = data.draw(st.integers(0, 255))
    try:
        assert decode_picture(np.frombuffer(jpeg, np.uint8), "it").shape[2] == 3
    except WalkguideError as error:
        assert str(error).startswith("it is ")


def test_a_jpeg_that_is_cut_short_is_refused():
    with pytest.raises(WalkguideError, match="damaged"):
        decode_picture(np.frombuffer(encode_jpeg(RGB)[:-2000], np.uint8), "it")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [8200, 12000, 100_000])
@pytest.mark.parametrize("read", [read_picture, read_depth, lambda path: read_mask(path, (1, 1))])
def test_a_huge_picture_is_refused_from_its_header(tmp_path, side, read):
    PHOTO.save(path := tmp_path / "a.png")
    png = bytearray(path.read_bytes())
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    path.write_bytes(png)
    with pytest.raises(WalkguideError, match="over the limit of 67 megapixels"):
        read(path)


def test_the_limit_holds_for_video_and_arrays(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PIXELS", 160 * 96 - 1)
    np.save(tmp_path / "a.npy", np.ones((96, 160), np.float32))
    for read, path in [(frames, write_video(tmp_path / "a.mp4", RGB)), (read_depth, "a.npy")]:
        with pytest.raises(WalkguideError, match="160x96, over the limit"):
            read(tmp_path / path)


@pytest.mark.parametrize("is_mirrored", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_a_phones_video_is_turned_upright(tmp_path, turns, is_mirrored):
    stored = np.rot90(RGB[:, ::-1] if is_mirrored else RGB, -turns)
    assert is_like(frames(write_video(tmp_path / "a.MOV", stored, 90 * turns, is_mirrored))[0].rgb)


def test_wide_pixels_become_square(tmp_path):
    path = write_video(tmp_path / "a.mp4", cv2.resize(RGB, (120, 96)), stretch=Fraction(4, 3))
    assert is_like(frames(path)[0].rgb)


def test_a_video_that_is_cut_short_says_so(tmp_path, caplog):
    path = write_video(tmp_path / "a.mkv", RGB)
    assert len(frames(path)) == 40 and not caplog.text
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 9 // 10])
    assert 0 < len(frames(path)) < 40 and "may be cut short" in caplog.text


def test_a_folders_stray_files_are_passed_over_and_its_heic_is_named(tmp_path, caplog):
    for name in ("b.JPG", "a.png", "a.overlay.png", "a.labels.png"):
        PHOTO.save(tmp_path / name)
    for name in ("._a.png", "Thumbs.db", "old.bag", "c.HEIC"):
        (tmp_path / name).write_text("stray")
    assert [frame.source[-5:] for frame in frames(tmp_path)] == ["a.png", "b.JPG"]
    assert "1 HEIC or AVIF pictures are left out" in caplog.text
    with pytest.raises(WalkguideError, match="export it as JPEG"):
        frames(tmp_path / "c.HEIC")


def test_pictures_with_one_stem_do_not_share_depth(tmp_path):
    np.save(tmp_path / "a.npy", np.ones((96, 160), np.float32))
    for name in ("a.jpg", "a.bmp"):
        PHOTO.save(tmp_path / name)
    assert frames(tmp_path / "a.jpg", depth=str(tmp_path))[0].depth.sum() == 160 * 96
    with pytest.raises(WalkguideError, match="cannot share a depth image"):
        frames(tmp_path / "a.jpg", tmp_path / "a.bmp", depth=str(tmp_path))
