"""Completing partly labelled sets, and turning their pictures with the camera kept true."""

import cv2
import numpy as np
import pytest

from walkguide_ros.cli.main import main
from walkguide_ros.files import shipped
from walkguide_ros.io.pictures import read_picture, write_png
from walkguide_ros.perception.labels import FOOTWAY, Label
from walkguide_ros.training.completion import likely_mount
from walkguide_ros.training.label_files import our_mask
from walkguide_ros.training.layouts import Mount
from walkguide_ros.training.plain_sets import write_index, write_picture
from walkguide_ros.training.recipe import UsualCamera
from walkguide_ros.training.surveys import find_pictures, read_survey

MOUNT = Mount(height=1.2, pitch=14, roll=0, hfov=75)


def ground_points(view, shape):
    rows, columns = np.indices(shape)
    fractions = np.column_stack([columns.ravel() + 0.5, rows.ravel() + 0.5]) / shape[::-1]
    points = view.to_ground(fractions)
    depth = points @ view.pose.rotation[:2, 2] - view.pose.height * view.pose.rotation[2, 2]
    return points.reshape(*shape, 2), depth.reshape(shape)


def yard(mount=MOUNT):
    """Footway within 4 m, grass to 12 m, and sky beyond."""
    rgb = np.zeros((288, 512, 3), np.uint8)
    points, depth = ground_points(mount.view(rgb), rgb.shape[:2])
    reach = np.linalg.norm(points, axis=2)
    labels = np.select([reach < 4, reach < 12], [Label.SIDEWALK, Label.TERRAIN], Label.SKY)
    rgb[labels == Label.SIDEWALK] = 200
    return rgb, labels.astype(np.uint8), np.where(reach < 12, depth, 0).astype(np.float32)


@pytest.mark.parametrize("has_depth", [True, False])
def test_the_pitch_is_found_from_the_ground(has_depth):
    _, labels, depth = yard()
    usual = UsualCamera(height=1.2, hfov=75, reach=4 if has_depth else 12)
    assert likely_mount(labels, depth if has_depth else None, usual).pitch == pytest.approx(
        14, abs=1
    )


def test_a_turned_view_agrees_with_its_own_camera(tmp_path):
    mount = MOUNT.model_copy(update={"roll": 4})
    folder = tmp_path / "sets/yard"
    write_index(folder, [write_picture(folder, "a", "one", mount, *yard(mount))])
    command = ["dataset", "views", str(folder), str(tmp_path / "out"), "--views", "6"]
    assert main(command) == 0
    pictures = find_pictures(tmp_path / "out")
    assert len({entry.mount for _, entry in pictures}) == 6
    for picture in pictures:
        survey = read_survey(*picture, Mount())
        is_near = np.linalg.norm(ground_points(survey.view, survey.labels.shape)[0], axis=2) < 4
        assert (is_near == (survey.labels == Label.SIDEWALK)).mean() > 0.99
        assert (is_near == (survey.rgb[..., 0] > 100)).mean() > 0.99
        depth = ground_points(survey.view, survey.depth.shape)[1]
        errors = survey.depth[survey.depth > 0] / 1000 / depth[survey.depth > 0] - 1
        assert np.median(np.abs(errors)) < 0.03


def test_the_authors_labels_win_and_the_model_fills_the_rest(tmp_path, caplog):
    folder = tmp_path / "data/stairs-france"
    (folder / "images").mkdir(parents=True)
    (folder / "masks").mkdir()
    rgb = read_picture(shipped("models/sample.jpg"))
    mask = np.zeros(rgb.shape[:2], np.uint8)
    mask[-40:, :100] = 1
    for stem in ("a", "b"):
        cv2.imwrite(str(folder / f"images/{stem}.png"), rgb[..., ::-1])
        write_png(folder / f"masks/{stem}.png", mask)
    (folder / "classes.txt").write_text("1 stairs\n")
    (folder / "index.csv").write_text("image,group\na.png,01\nb.png,57\ngone.png,01\n")
    assert main(["dataset", "complete", str(tmp_path / "data"), str(tmp_path / "out")]) == 0
    assert "gone.png" in caplog.text
    (picture,) = find_pictures(tmp_path / "out/train")
    assert [entry.name for _, entry in find_pictures(tmp_path / "out/final")] == ["b.jpg"]
    labels = read_survey(*picture, Mount()).labels
    assert np.isin(labels[-20:, :50], [Label.STAIRS, Label.STAIRS_DOWN, Label.ESCALATOR]).all()
    assert np.isin(labels, FOOTWAY).mean() > 0.1


def test_a_malformed_row_of_an_index_is_named_and_counted(tmp_path, caplog):
    good = write_picture(tmp_path, "a", "one", MOUNT, *yard())
    write_index(tmp_path, [["b.jpg", "one", "tall", "0", "0", "70"], good])
    assert [entry.name for _, entry in find_pictures(tmp_path)] == ["a.jpg"]
    assert "b.jpg: height" in caplog.text
    assert "1 of 2 rows are left out" in caplog.text


@pytest.fixture
def yards(tmp_path):
    """Two pictures of one name, in two sub-folders."""
    folder = tmp_path / "yard"
    for street in ("east", "west"):
        (folder / "images" / street).mkdir(parents=True)
    stems = ["east/a", "west/a"]
    write_index(folder, [write_picture(folder, stem, "=1+1", MOUNT, *yard()) for stem in stems])
    return folder


@pytest.mark.parametrize("tool", [["views", "--views", "1"], ["complete"]])
def test_an_interrupted_set_is_absent_and_then_whole(yards, tmp_path, monkeypatch, tool):
    def interrupted(path, pixels):
        if "west" in path.name:
            raise KeyboardInterrupt
        write_png(path, pixels)

    command = ["dataset", *tool, str(yards), str(tmp_path / "out")]
    monkeypatch.setattr("walkguide_ros.training.plain_sets.write_png", interrupted)
    assert main(command) == 130
    assert not list((tmp_path / "out").rglob("*.*"))
    monkeypatch.undo()
    assert main(command) == 0
    (index,) = (tmp_path / "out").rglob("index.csv")
    assert [entry.group for _, entry in find_pictures(index.parent)] == ["=1+1"] * 2
    assert ",'=1+1," in index.read_text()  # or a spreadsheet would run it


def test_a_folder_of_other_files_is_never_replaced(yards, tmp_path, capsys):
    (tmp_path / "out/yard").mkdir(parents=True)
    (tmp_path / "out/yard/notes.txt").write_text("mine")
    assert main(["dataset", "views", str(yards), str(tmp_path / "out")]) == 2
    assert "holds other files" in capsys.readouterr().err
    assert (tmp_path / "out/yard/notes.txt").read_text() == "mine"


def test_a_mask_in_other_class_ids_is_not_taken_for_ours(yards):
    assert our_mask(yards / "images/east/a.jpg") == yards / "masks/east/a.png"
    (yards / "classes.txt").write_text("0 background\n1 stairs\n")
    assert our_mask(yards / "images/east/a.jpg") is None


def test_an_index_from_a_spreadsheet_is_read(yards):
    text = "Walks\r\n\r\nImage;Group;Height;Pitch;HFOV\r\neast/a.jpg;007;1;\u22123,5;70\r\n;;\r\n"
    (yards / "index.csv").write_text(text, "utf-8-sig")
    ((_, entry),) = find_pictures(yards)
    assert (entry.group, entry.mount) == ("007", Mount(height=1, pitch=-3.5, hfov=70))


def test_part_of_a_camera_is_never_passed_over(yards, caplog):
    rows = "image,group,height,pitch,hfov\neast/a.jpg,one,,,50\nwest/a.jpg,two,,12,50\n"
    (yards / "index.csv").write_text(rows)
    ((_, entry),) = find_pictures(yards)
    assert entry.mount_or(MOUNT) == Mount(height=1.2, pitch=14, hfov=50)
    assert "west/a.jpg has part of a camera, and no height" in caplog.text
