"""Reading RefCOCO's format."""

import json
import pickle
from fractions import Fraction

import numpy as np
import pytest
from pycocotools import mask as coco

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.pictures import write_png
from walkguide_ros.training.referring import read_referring

BLOCK = np.zeros((4, 6), bool)
BLOCK[1:3, 2:4] = True
OUTLINES = [
    [[2, 1, 3, 1, 3, 3, 2, 3], [3, 1, 4, 1, 4, 3, 3, 3]],
    {"size": [4, 6], "counts": [9, 2, 2, 2, 9]},
    {"size": [4, 6], "counts": coco.encode(np.asfortranarray(BLOCK, np.uint8))["counts"].decode()},
    [[1, 2]],
]


def ref(annotation, split="val", image=7):
    sentences = [{"sent": "left café chair"}, {"sent": "the red one"}]
    return {"image_id": image, "ann_id": annotation, "split": split, "sentences": sentences}


@pytest.fixture
def folder(tmp_path):
    (pictures := tmp_path / "images/mscoco/images/train2014").mkdir(parents=True)
    write_png(pictures / "7.png", np.zeros((4, 6, 3), np.uint8))
    instances = {
        "images": [{"id": id, "file_name": f"{id}.png", "height": 4, "width": 6} for id in (7, 8)],
        "annotations": [
            {"id": id, "category_id": 62, "segmentation": one} for id, one in enumerate(OUTLINES)
        ],
        "categories": [{"id": 62, "name": "chair"}],
    }
    (folder := tmp_path / "refcoco").mkdir()
    (folder / "instances.json").write_text(json.dumps(instances), "utf-8-sig")
    return folder


@pytest.mark.parametrize("name", ["refs(unc).p", "refs.json"])
def test_each_sentence_of_a_split_is_a_row_with_its_mask(folder, name):
    refs = [ref(0), ref(1), ref(2), ref(0, "train")]
    saved = pickle.dumps(refs, 0) if name.endswith(".p") else json.dumps(refs).encode()
    (folder / name).write_bytes(saved)
    rows = read_referring(folder, "val")
    assert [row.expression for row in rows] == ["left café chair", "the red one"] * 3
    for row in rows:
        assert (row.picture.name, row.category) == ("7.png", "chair")
        np.testing.assert_array_equal(row.mask, BLOCK)


def test_bad_refs_are_named_and_counted(folder, caplog):
    refs = [ref(0), ref(99), ref(0, image=8), "text", ref(3)]
    (folder / "refs.json").write_text(json.dumps(refs))
    rows = read_referring(folder, "val")
    assert "ref 3 is left out" in caplog.text and "8.png" in caplog.text
    assert len(rows) == 4 and "3 refs are left out" in caplog.text
    with pytest.raises(WalkguideError, match=r"ref 5\.1 has no outline"):
        _ = rows[-1].mask
    with pytest.raises(WalkguideError, match="no usable refs in the split 'testA'"):
        read_referring(folder, "testA")


def test_a_pickle_of_more_than_plain_data_is_refused(folder):
    (folder / "refs(unc).p").write_bytes(pickle.dumps([Fraction(1, 2)]))
    with pytest.raises(WalkguideError, match=r"calls for fractions\.Fraction"):
        read_referring(folder, "val")


def test_one_of_several_files_of_refs_must_be_named(folder):
    for name in "refs(umd).p", "refs(google).p":
        (folder / name).write_bytes(pickle.dumps([ref(0)]))
    with pytest.raises(WalkguideError, match="has 2 files"):
        read_referring(folder, "val")
    assert len(read_referring(folder / "refs(umd).p", "val")) == 2
