"""What the demo installs and asks, for the models that there are."""

import sys

import narrator_rig
import pytest
from narrator_rig import Office

from walkguide_ros import Settings
from walkguide_ros.nodes import demo
from walkguide_ros.vlm.narration.models import Models

weights = narrator_rig.weights


@pytest.mark.parametrize(
    ("absent", "options", "extra"),
    [
        ([], [], "compile"),
        ([], ["--no-narrator"], ""),
        (["savlm"], [], "compile"),
        (["savlm", "walkgpt"], [], ""),
        (["savlm", "walkgpt"], ["--question", "Can I cross?"], ""),
        (["savlm", "walkgpt"], ["--set", "narrator.model=mine"], "compile"),
        (["savlm", "walkgpt"], ["--set", "narrator.server=http://localhost:8000/v1"], "narrator"),
    ],
)
def test_the_demo_installs_the_narrator_only_for_a_model(
    weights, monkeypatch, capsys, absent, options, extra
):
    for name in absent:
        weights[name].unlink()
    monkeypatch.setattr(sys, "argv", ["demo", "--print-extra", *options])
    demo.main()
    assert capsys.readouterr().out.strip() == extra


@pytest.mark.parametrize("absent", ["savlm", "walkgpt"])
def test_the_demo_asks_what_the_one_model_at_hand_can_answer(weights, absent):
    weights[absent].unlink()
    office = Office()
    question = office.ask(demo.usual_question(Models(Settings().narrator)))
    office.finish()
    assert question.reply.is_checked == (absent == "savlm")
