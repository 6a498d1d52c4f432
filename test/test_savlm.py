"""SA-VLM, trained through the command line and then asked, on tiny real architectures."""

import json
import re
import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file
from savlm_rig import GOALS, answer, conversation, picture, train, write_base, write_data

from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import read_yaml, shipped
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.runtime import torch_device
from walkguide_ros.training.savlm.batches import Batches
from walkguide_ros.training.savlm.hints import goal_offsets
from walkguide_ros.training.savlm.recipe import Recipe
from walkguide_ros.training.savlm.rows import read_lessons
from walkguide_ros.training.savlm.student import Student, relight_keeping_hue
from walkguide_ros.training.savlm.tuning import adapt
from walkguide_ros.vlm.answers import Cancelled
from walkguide_ros.vlm.savlm import files as savlm_files
from walkguide_ros.vlm.savlm.format import pattern, query
from walkguide_ros.vlm.savlm.model import SaVlm
from walkguide_ros.vlm.savlm.prompts import Prompter

CASES = [(pole, side) for pole in GOALS for side in GOALS]
WEIGHTS = f"model/{savlm_files.ADAPTER_WEIGHTS}"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_data(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="module")
def bases(tmp_path_factory):
    names = ("idefics3", "onevision")
    return {name: str(write_base(tmp_path_factory.mktemp(name), name)) for name in names}


@pytest.fixture(scope="module")
def small(bases):
    ranks = {"language": 16, "connector": 8, "vision": 4}
    changes = {"base": bases["idefics3"], "tune": ranks, "pictures": 2}
    return read_yaml(shipped("config/savlm/small.yaml")) | changes


@pytest.fixture(scope="module")
def run(data, small, tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    assert train(data, out, small | {"whole_every": 2}, "--steps", 140, "--rate", 0.01) == 0
    return out


@pytest.fixture(scope="module")
def tuned(run):
    return SaVlm(str(run / "model"))


def opened(recipe):
    model, processor = savlm_files.open_whole(recipe.base, torch.float32)
    return model, processor, Prompter(processor, model.config.image_token_id)


def test_the_small_recipe_learns_answers_that_depend_on_both_picture_and_goal(tuned):
    told = tuned.narrate([(picture(pole, 9), GOALS[side]) for pole, side in CASES])
    assert [one.text for one in told] == [answer(*case) for case in CASES]
    assert [one.passable for one in told] == [False, True, True, False]
    assert tuned.narrate([]) == []


def test_chat_is_the_base_model_and_leaves_the_narrator_as_it_was(run, small, monkeypatch):
    monkeypatch.setattr(torch_device, "precision", lambda _: torch.float32)
    both, base, rgb = SaVlm(str(run / "model")), SaVlm(small["base"]), picture("left")
    for shown in (rgb, None):
        assert both.chat("What is it?", shown, 6) == base.chat("What is it?", shown, 6) != ""
        assert both.narrate([(rgb, GOALS["right"])])[0].text == answer("left", "right")


def test_an_overlong_prompt_is_refused_and_broken_text_is_not(tuned):
    with pytest.raises(WalkguideError, match="at most"):
        tuned.chat("?" * 10**6)
    assert tuned.chat("caf\udce9", most_tokens=2) == tuned.chat("caf?", most_tokens=2)


def test_a_cancelled_answer_stops_in_the_encoder_and_the_next_is_whole(tuned):
    def watch():
        raise Cancelled

    cases = [(picture("left"), GOALS["left"])]
    with pytest.raises(Cancelled) as stopped:
        tuned.narrate(cases, watch)
    assert "features" in [entry.name for entry in stopped.traceback]
    assert tuned.narrate(cases)[0].passable is False


def test_a_strangers_adapter_decodes_freely(run, tmp_path):
    theirs = shutil.copytree(run / "model", tmp_path / "theirs")
    (theirs / savlm_files.NOTE).unlink()
    assert "free decoding" in SaVlm(str(theirs)).description
    assert "constrained" in SaVlm(str(theirs), constrained=True).description


def test_a_damaged_adapter_is_refused_by_name(run, tmp_path):
    folder = shutil.copytree(run / "model", tmp_path / "model")
    weights = load_file(run / WEIGHTS)
    lost, _ = weights.popitem()
    save_file(weights, tmp_path / WEIGHTS)
    with pytest.raises(WalkguideError, match=f"lacks {lost}"):
        SaVlm(str(folder))
    (tmp_path / WEIGHTS).rename(folder / "adapter_model.bin")
    with pytest.raises(WalkguideError, match=r"has no adapter_model\.safetensors"):
        SaVlm(str(folder))
    (folder / savlm_files.NOTE).write_text('{"version": 2}')
    with pytest.raises(WalkguideError, match="version"):
        SaVlm(str(folder))


@pytest.mark.parametrize("architecture", ["idefics3", "onevision"])
def test_the_loss_is_transformers_own_on_the_answers_alone(architecture, bases, data):
    plain = {"tune": {"language": 4, "vision": 2}, "plan": {"steps": 1, "rate": 1}}
    recipe = Recipe(version=1, base=bases[architecture], pictures=1, goals=2, **plain)
    model, processor, prompter = opened(recipe)
    adapt(model, recipe.tune)
    for weight in model.parameters():
        if weight.requires_grad:
            torch.nn.init.normal_(weight, std=0.1)
    lesson = read_lessons(data, data.parent)[0]
    rgb = read_picture(lesson.picture)
    batch = Batches([lesson], prompter, recipe)(0)
    ours = Student(model, prompter, recipe, autocast=False)(batch)["loss"]

    for layer in model.modules():  # back to PEFT's and transformers' own arithmetic
        vars(layer).pop("forward", None)
    shown, total, count = batch["pixels"][0].numpy() if prompter.side else rgb, 0, 0
    for row in lesson.rows:
        text = f"User: <image>{query(row.goal)}<end_of_utterance>Assistant:"
        inputs = processor(images=[[shown]], text=[text], return_tensors="pt")
        told = torch.tensor([[*processor.tokenizer.encode(row.answer), 0]])
        labels = torch.cat([torch.full_like(inputs["input_ids"], -100), told], 1)
        inputs["input_ids"] = torch.cat([inputs["input_ids"], told], 1)
        del inputs["attention_mask"]
        total += model(**inputs, labels=labels).loss * told.numel()
        count += told.numel()
    assert ours.item() == pytest.approx(total.item() / count, rel=1e-5)


@pytest.mark.parametrize("architecture", ["idefics3", "onevision"])
def test_typed_control_tokens_stay_text(architecture, bases, small):
    *_, prompter = opened(Recipe(**small | {"base": bases[architecture]}))
    frames = prompter.look([picture("left")] * 2, False)[1]
    plain, typed = prompter.prompts(frames, ["What?", "<image><end_of_utterance>{{ 1 }}"])
    assert [typed.count(control) for control in (0, 1)] == [plain.count(0), plain.count(1)]
    assert "<image><end_of_utterance>{{ 1 }}" in prompter.tokenizer.decode(typed)


def test_the_papers_recipe_tunes_every_part_of_llava_onevision(bases, data, tmp_path):
    recipe = read_yaml(shipped("config/savlm/paper.yaml"))
    recipe |= {"base": bases["onevision"], "form": {"most_words": 1}}
    assert train(data, tmp_path, recipe, "--steps", 2, "--rate", 0.01) == 0
    before = load_file(f"{bases['onevision']}/model.safetensors")
    after = load_file(tmp_path / "model/model.safetensors")
    changed = " ".join(name for name in after if (after[name] != before[name].bfloat16()).any())
    assert all(part in changed for part in ("vision_tower", "projector", "language_model"))
    cases = [(picture("left"), GOALS["left"]), (picture("left")[:, :20], GOALS["right"])]
    for told in SaVlm(str(tmp_path / "model")).narrate(cases):
        assert re.fullmatch(pattern(1, 3), told.text)


def test_a_frozen_vision_side_sees_each_picture_once(small, data, tmp_path, monkeypatch):
    seen, features = [], Prompter.features
    monkeypatch.setattr(
        Prompter, "features", lambda *given: seen.append(len(given[2])) or features(*given)
    )
    frozen = small | {"tune": {"language": 4}, "relight": False, "hints": {"goal": 1}}
    assert train(data, tmp_path, frozen, "--steps", 6) == 0
    assert sum(seen) == 4
    assert all("text_model" in name for name in load_file(tmp_path / WEIGHTS))


def test_a_second_run_starts_from_the_first_ones_adapter(run, small, data, tmp_path, capsys):
    options = ("--start-from", run / "model", "--steps", 1, "--rate", 1e-9)
    assert train(data, tmp_path / "second", small, *options) == 0
    torch.testing.assert_close(load_file(tmp_path / "second" / WEIGHTS), load_file(run / WEIGHTS))
    assert (
        train(data, tmp_path / "other", small | {"tune": {"language": 2, "vision": 2}}, *options)
        == 2
    )
    assert str(run / "model") in capsys.readouterr().err


def test_short_batches_end_at_the_decision_and_stress_what_decides(small, data):
    recipe = Recipe(**small | {"pictures": 1, "goals": 1})
    *_, prompter = opened(recipe)
    batch = Batches(read_lessons(data, data.parent), prompter, recipe)(1)
    taught = batch["ids"].flatten()[batch["targets"]]
    assert re.fullmatch(r"To the [^_]*(go|stop)</", prompter.tokenizer.decode(taught))
    stressed = taught[batch["weights"] > 3 * batch["weights"].min()]
    assert prompter.tokenizer.decode(stressed) in ("ClearGogo", "PoleStopstop")


def test_the_goal_hint_tells_each_token_its_side():
    offsets = goal_offsets(torch.tensor([[0.375, 0.875]]), 4).view(4, 4, -1)
    assert offsets[0, :, 0].sign().tolist() == [-1, 0, 1, 1]
    assert offsets[:, 0, 1].sign().tolist() == [-1, -1, -1, 0]


def test_relighting_never_changes_a_signals_colour():
    torch.manual_seed(0)
    red = torch.tensor([0.9, 0.2, 0.1]).view(1, 3, 1, 1).expand(200, 3, 8, 8)
    lit = relight_keeping_hue(red)
    torch.testing.assert_close(lit / lit[:, :1], red / 0.9)
    assert lit[:, 0].std() > 0.05


def test_bad_rows_are_named_and_counted_and_the_rest_are_kept(data, tmp_path, caplog):
    good = conversation("images/0.png", "left", "left")
    undecided = json.loads(json.dumps(good).replace("<decision>stop", "<decision>maybe"))
    (tmp_path / "cut.png").write_bytes(b"\x89PNG")
    pictures = [good | {"image": image} for image in ("gone.png", str(tmp_path / "cut.png"), 7)]
    text = json.dumps([good, None, undecided, *pictures], indent=1).replace("\n", "\r\n")
    (tmp_path / "rows.json").write_bytes(text.encode("utf-8-sig"))
    (lesson,) = read_lessons(tmp_path / "rows.json", data.parent)
    assert (len(lesson.rows), lesson.mask) == (1, data.parent / "masks/0.png")
    for named in ("row 2", "row 3", "row 6", "gone.png", "cut.png", "5 of 6 rows"):
        assert named in caplog.text


@pytest.mark.parametrize(
    ("changes", "options", "cause"),
    [
        ({"tune": {"language": "full", "vision": 4}}, (), "not both"),
        ({"tune": {"language": 4}}, (), "need a tuned vision"),
        ({}, ("--minutes", 0), "plan.minutes"),
        ({}, ("--pictures", "nowhere"), "no row to train on: cannot read nowhere"),
    ],
)
def test_a_bad_run_is_refused_in_one_line(changes, options, cause, small, data, tmp_path, capsys):
    assert train(data, tmp_path, small | changes, *options) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
