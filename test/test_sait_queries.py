"""The six queries, and the detector that informs them."""

import numpy as np
import pytest
import torch
import transformers

from walkguide_ros import WalkguideError
from walkguide_ros.training.teachers import Detector
from walkguide_ros.vlm.answers import Cancelled
from walkguide_ros.vlm.queries import Detection, SixQueries, ask_six, decision_in

RGB = np.full((40, 60, 3), 200, np.uint8)


class Scripted:
    description = "a script"

    def __init__(self):
        self.asked = []

    def chat(self, prompt, rgb=None, most_tokens=64, watch=None):
        self.asked.append((prompt, rgb))
        return "Stop.\nA bench." if len(self.asked) == 6 else f"Reply {len(self.asked)}."


def test_the_baseline_asks_six_times_about_the_whole_picture():
    chat = Scripted()
    (said,) = SixQueries(chat).narrate([(RGB, (0.25, 0.75))])
    assert said.descriptions == ("Reply 1.", "Reply 2.", "Reply 3.", "Reply 4.", "Stop. A bench.")
    assert said.passable is False
    assert all(rgb is RGB and "(0.25, 0.75)" in prompt for prompt, rgb in chat.asked)
    assert all(f"Reply {number}." in chat.asked[5][0] for number in range(1, 6))


def test_each_region_is_shown_alone_with_its_own_objects():
    columns, chat = np.tile(np.arange(60) // 20, (40, 1)), Scripted()
    masks = {"left": columns == 0, "path": columns == 1, "right": columns == 2}
    boxes = {"dog": [0, 0.5, 0.2, 1], "bench": [0.5, 0.5, 1, 1]}
    objects = [Detection(name, 1, np.array(box)) for name, box in boxes.items()]
    ask_six(chat, RGB, (0.5, 0.5), masks, objects)
    named = [[name for name in boxes if f"{name} (" in prompt] for prompt, _ in chat.asked]
    assert named == [["dog", "bench"], ["dog"], ["bench"], ["bench"], ["dog", "bench"], []]
    for (_, rgb), region in zip(chat.asked[1:4], ("left", "right", "path"), strict=True):
        assert ((rgb > 0).all(2) == masks[region]).all()


def test_the_queries_can_be_cancelled_between_them():
    chat = Scripted()

    def watch():
        if chat.asked:
            raise Cancelled

    with pytest.raises(Cancelled):
        SixQueries(chat).narrate([(RGB, (0.5, 0.5))], watch)
    assert len(chat.asked) == 1


@pytest.mark.parametrize(
    ("advice", "passable"),
    [
        ("Go.", True),
        ("Go. The path is not blocked.", True),
        ("You can walk on.", True),
        ("Go, but stop at the kerb.", False),
        ("Do not go.", False),
        ("Don't proceed.", False),
        ("No go.", False),
        ("They should never go there.", False),
        ("A good view.", None),
    ],
)
def test_go_needs_to_be_said_and_any_doubt_is_a_stop(advice, passable):
    assert decision_in(advice) is passable


def test_any_transformers_detector_gives_named_boxes_as_fractions(tmp_path):
    torch.manual_seed(0)
    config = transformers.YolosConfig(
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
        image_size=[32, 48],
        num_detection_tokens=3,
        id2label={0: "bollard"},
    )
    transformers.YolosForObjectDetection(config).save_pretrained(tmp_path)
    (tmp_path / "preprocessor_config.json").write_text(
        '{"image_processor_type": "YolosImageProcessor", "size": {"height": 32, "width": 48}}'
    )
    detector = Detector(str(tmp_path))
    found = detector.find(RGB, 0.1)
    assert [one.name for one in found] == ["bollard"] * 3
    # An untrained head gives centres and sizes of a half.
    assert np.allclose([one.box for one in found], [0.25, 0.25, 0.75, 0.75], atol=0.02)
    assert detector.find(RGB, 0.9) == []
    (tmp_path / "model.safetensors").unlink()
    with pytest.raises(WalkguideError, match=f"cannot load {tmp_path}"):
        Detector(str(tmp_path))
