import cv2
import numpy as np
import pytest
import yaml
from PIL import Image
from scenes import clip_frames

from walkguide_ros import WalkguideError
from walkguide_ros.cli.main import main
from walkguide_ros.files import load, shipped
from walkguide_ros.io.pictures import write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.recipe import DataSet, HeldOut, Recipe
from walkguide_ros.training.sets import open_sets
from walkguide_ros.training.vocabulary import Vocabulary

SHIPPED = load(Recipe, shipped("config/scene_recipe.yaml"))
PICTURE = np.zeros((40, 60, 3), np.uint8)
MASK = np.repeat([[Label.SIDEWALK, Label.STAIRS, 255]], 20, 1).repeat(40, 0).astype(np.uint8)


def put(path, pixels):
    path.parent.mkdir(parents=True, exist_ok=True)
    write_png(path, pixels)


def opened(folder, **changes):
    vocabulary = Vocabulary({})
    (only,) = open_sets(folder, SHIPPED.model_copy(update=changes), folder, vocabulary)
    return only, vocabulary


def meanings(folder, **changes):
    """The classes that the first picture's labels allow, at a pixel of each third."""
    labelled, vocabulary = opened(folder, **changes)
    codes = labelled.read(labelled.entries(None)[0]).codes[0, ::20]
    return [set(np.flatnonzero(row == 1)) for row in vocabulary.likelihoods[codes]]


@pytest.fixture
def plain(tmp_path):
    put(tmp_path / "images/my walk/é 1.png", PICTURE)
    put(tmp_path / "masks/my walk/é 1.png", MASK)
    (tmp_path / "images/Thumbs.db").write_text("stray")
    return tmp_path


def test_without_a_class_list_ids_are_sanpos_whose_stairs_go_either_way(plain):
    assert meanings(plain) == [
        {Label.SIDEWALK, Label.TACTILE, Label.WARNING_PAVING},
        {Label.STAIRS, Label.STAIRS_DOWN, Label.ESCALATOR},
        set(Label),
    ]


def test_a_class_list_that_has_stairs_down_makes_stairs_go_up(plain):
    listed = "\ufeff3 road\r\n\r\n15 stairs\r\n16 stairs down\r\n17 escalator\r\n"
    (plain / "classes.txt").write_bytes(listed.encode())
    assert meanings(plain)[:2] == [{Label.ROAD}, {Label.STAIRS}]


@pytest.mark.parametrize("mode", ["P", "RGB", "RGBA", "LA", "I;16"])
def test_a_mask_reads_the_same_however_it_was_saved(plain, mode):
    expected = meanings(plain)
    Image.fromarray(MASK).convert(mode).save(plain / "masks/my walk/é 1.png")
    assert meanings(plain) == expected


@pytest.mark.parametrize(
    ("mask", "message"),
    [
        (np.dstack([MASK, MASK, 0 * MASK]), "not colours"),
        (MASK[:20], "its picture's size, 60x40"),
        (MASK // 2, "no class has the id 127"),
    ],
)
def test_a_mask_that_cannot_be_trusted_is_named(plain, mask, message):
    put(plain / "masks/my walk/é 1.png", mask)
    with pytest.raises(WalkguideError, match=f"é 1.png: .*{message}"):
        meanings(plain)


def test_two_pictures_may_not_share_a_mask(plain):
    Image.fromarray(PICTURE).save(plain / "images/my walk/é 1.JPG")
    with pytest.raises(WalkguideError, match="2 pictures have the stem"):
        meanings(plain)


def test_a_class_that_the_set_does_not_have_is_named(plain):
    (plain / "classes.txt").write_text("3 paving\n24 posts\n")
    with pytest.raises(WalkguideError, match="unknown name 'post'; did you mean 'posts'"):
        meanings(plain, sets={plain.name: DataSet(classes={"post": "pole"})})


def test_yolo_ids_are_never_taken_for_ours(plain):
    (plain / "labels").mkdir()
    with pytest.raises(FileNotFoundError, match=r"classes\.txt"):
        meanings(plain)


@pytest.mark.parametrize("delimiter", ",;\t")
def test_held_out_groups_never_reach_training(plain, delimiter):
    index = "\ufeffImage,Group\r\na.png,a\r\n\r\nb.png, dev1\r\nc.png,end"
    (plain / "index.csv").write_bytes(index.replace(",", delimiter).encode())
    labelled, _ = opened(plain, held_out={plain.name: HeldOut(development=["dev*"], final=["end"])})
    splits = [labelled.entries(split) for split in ("train", "development", "final")]
    assert [[one.name for one in split] for split in splits] == [["a.png"], ["b.png"], ["c.png"]]


def test_sanpos_layout_gives_its_labelled_frames_and_keeps_its_test_sessions(tmp_path):
    real = tmp_path / "sanpo-real"
    for session in ("walk-a", "walk-b"):
        left = real / session / "camera_chest/left"
        put(left / "video_frames/000000.png", PICTURE)
        put(left / "video_frames/000001.png", PICTURE)
        put(left / "segmentation_masks/000001.png", np.dstack([MASK, 0 * MASK, 0 * MASK + 7]))
    (real / "splits").mkdir()
    (real / "splits/test_session_ids.txt").write_text("walk-b\n")
    for folder in (tmp_path, real):
        labelled, _ = opened(folder)
        (trained,), (scored,) = labelled.entries("train"), labelled.entries(labelled.usual_split())
        assert trained.picture == real / "walk-a/camera_chest/left/video_frames/000001.png"
        assert scored.group == "walk-b"
        assert Label.STAIRS in meanings(folder)[1] and Label.ROAD not in meanings(folder)[1]


def test_a_box_becomes_the_mask_of_its_thing_for_training_and_never_for_scores(tmp_path):
    rgb = cv2.resize(clip_frames()[0], (320, 180))
    disc = cv2.circle(np.zeros((180, 320), np.uint8), (160, 130), 35, 1, -1) > 0
    rgb[disc] = 230, 60, 20
    put(tmp_path / "balls/images/a.png", rgb)
    (tmp_path / "balls/labels").mkdir()
    (tmp_path / "balls/labels/a.txt").write_text(f"0 0.5 {130 / 180} {74 / 320} {74 / 180}\n")
    (tmp_path / "balls/classes.txt").write_text("0 ball\n")
    sets = {"balls": {"share": 1, "mend": True, "cut_boxes": {"ball": "obstacle"}}}
    recipe = tmp_path / "recipe.yaml"
    kept = SHIPPED.model_dump(include={"version", "network", "schedule"})
    recipe.write_text(yaml.safe_dump(kept | {"held_out": {}, "sets": sets}))
    common = [str(tmp_path), "--recipe", str(recipe)]
    assert main(["dataset", "preview", *common]) == 2
    assert main(["dataset", "label", *common]) == 0

    labelled, vocabulary = opened(tmp_path, sets=load(Recipe, recipe).sets)
    (entry,) = labelled.entries("train")
    cut = vocabulary.within([Label.OBSTACLE])[labelled.read(entry, mended=True).codes]
    assert (cut & disc).sum() / (cut | disc)[:, 110:].sum() > 0.9  # a bush stands at the left
    assert not labelled.read(entry).codes.any()
