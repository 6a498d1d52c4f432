"""`walkguide train walkgpt` on tiny real bases, and the answers of what it writes."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file
from walkgpt_rig import AHEAD, SCENES, WHERE, scene, write_bases, write_recipe, write_rows

from walkguide_ros.cli.main import main
from walkguide_ros.errors import WalkguideError
from walkguide_ros.files import read_yaml
from walkguide_ros.io.pictures import write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.training import fit
from walkguide_ros.vlm.answers import Cancelled
from walkguide_ros.vlm.walkgpt.grounder import WalkGpt

PARTS = {"alignment", "ctp", "decoder", "language", "neck", "probes", "projector"}


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    write_bases(folder := tmp_path_factory.mktemp("walkgpt"))
    write_rows(folder / "rows")
    write_recipe(folder / "recipe.yaml", folder)
    return folder


def command(rig, out, options="", changes="", rows=None):
    sets = [word for change in changes.split() for word in ("--set", change)]
    paths = [rows or rig / "rows", "--recipe", rig / "recipe.yaml", "--out", out]
    return ["train", "walkgpt", *map(str, paths), *options.split(), *sets]


def train(rig, out, *more, **options):
    assert main(command(rig, out, *more, **options)) == 0
    return out / "model"


def changed(one, other):
    """The parts whose weights differ between two models."""
    return {
        file.stem
        for file in one.glob("*.safetensors")
        if file.read_bytes() != (other / file.name).read_bytes()
    }


@pytest.fixture(scope="module")
def learnt(rig):
    return train(rig, rig / "learnt", "--steps 20 150")


@pytest.fixture(scope="module")
def grounder(learnt):
    return WalkGpt(str(learnt))


def test_it_learns_the_words_the_masks_and_the_distances(grounder):
    answers = grounder.ground([(scene(things)[0], AHEAD) for things in SCENES])
    right = 0
    for things, answer in zip(SCENES, answers, strict=True):
        distances = {feature.label: feature.distance for feature in answer.features}
        assert list(distances) == [Label.SIDEWALK, *things]
        right += sum(distances[label] == metres for label, (_, metres) in things.items())
        for feature in answer.features:
            truth = scene(things)[1] == feature.label
            assert (feature.mask & truth).sum() > 0.7 * (feature.mask | truth).sum()
            assert feature.accessible == (feature.label == Label.SIDEWALK)
            assert 0.5 < feature.confidence <= 1
    assert right > 2  # of four; without looking, two are possible


def test_it_says_so_when_the_thing_is_not_there(grounder):
    answers = grounder.ground([(scene(things)[0], WHERE.upper()) for things in SCENES])
    assert [answer.assessment for answer in answers] == ["Here.", "None.", "Here.", "None."]
    assert [len(answer.features) for answer in answers] == [1, 0, 1, 0]


def test_answers_side_by_side_equal_answers_alone_at_each_pictures_size(grounder):
    cases = [(scene(SCENES[2])[0].repeat(3, 0), AHEAD), (scene(SCENES[0])[0], WHERE)]
    for case, together in zip(cases, grounder.ground(cases), strict=True):
        (alone,) = grounder.ground([case])
        assert together.text == alone.text and alone.features
        for one, other in zip(together.features, alone.features, strict=True):
            assert one.mask.shape == case[0].shape[:2]
            assert (one.mask == other.mask).mean() > 0.999
    assert grounder.ground([]) == []


def test_a_cancelled_question_stops(grounder):
    calls = []

    def watch():
        calls.append(1)
        if len(calls) == 4:
            raise Cancelled

    with pytest.raises(Cancelled):
        grounder.ground([(scene({})[0], AHEAD)], watch)
    assert len(calls) == 4


def test_unsure_masks_can_be_left_out(learnt, tmp_path):
    card = shutil.copytree(learnt, tmp_path / "model") / "walkgpt.yaml"
    card.write_text(json.dumps(read_yaml(card) | {"least_confidence": 1}))
    (answer,) = WalkGpt(str(card.parent)).ground([(scene(SCENES[0])[0], WHERE)])
    assert "<p>pole</p>" in answer.text and answer.features == ()


def test_a_folder_that_is_no_whole_model_is_refused(learnt, tmp_path):
    with pytest.raises(WalkguideError, match="is not a trained WalkGPT"):
        WalkGpt(str(tmp_path))
    folder = shutil.copytree(learnt, tmp_path / "model")
    shutil.copy(folder / "ctp.safetensors", folder / "neck.safetensors")
    with pytest.raises(WalkguideError, match=r"neck\.safetensors is from a model of another"):
        WalkGpt(str(folder))


def test_each_stage_changes_only_its_own_parts(rig, learnt, tmp_path):
    options = f"--steps 2 0 --start-from {learnt}"
    arguments = command(rig, tmp_path / "first", options, "pretrain.weights.language=1")
    assert main([*arguments, "--set", "pretrain.trains={projector: 1}"]) == 0
    assert changed(learnt, tmp_path / "first/model") == {"projector"}
    second = train(rig, tmp_path / "second", f"--steps 0 2 --start-from {learnt}")
    assert changed(learnt, second) == PARTS


def test_the_ablations_train_in_bf16_on_relit_pictures(rig, tmp_path, caplog):
    changes = "model.projector.kind=mlp finetune.weights.alignment=0 precision=bf16"
    model = train(rig, tmp_path, "--minutes 1 1", f"{changes} cache=pictures relight=true")
    assert "dice" in caplog.text and not re.search(r"alignment \d", caplog.text)
    assert not any("scales" in name for name in load_file(model / "projector.safetensors"))


def test_an_interrupted_run_ends_as_an_unbroken_one_whatever_is_cached(rig, tmp_path, monkeypatch):
    whole = train(rig, tmp_path / "whole", "--steps 1 3", "cache=pictures")
    real, progress = fit.decay, []

    def decay(done):
        progress.append(done)
        if done > 0.5:
            raise KeyboardInterrupt
        return real(done)

    broken = command(rig, tmp_path / "broken", "--steps 1 3", "cache=nothing")
    monkeypatch.setattr(fit, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(fit, "decay", decay)
    assert main(broken) == 130
    progress.clear()
    monkeypatch.setattr(fit, "decay", lambda done: progress.append(done) or real(done))
    assert main(broken) == 0
    assert set(progress) == {2 / 3}
    assert changed(whole, tmp_path / "broken/model") == set()


def test_a_damaged_picture_is_named_and_the_run_goes_on(rig, tmp_path, caplog):
    rows = shutil.copytree(rig / "rows", tmp_path / "rows")
    (rows / "1.png").write_bytes(b"not a picture")
    train(rig, tmp_path / "run", "", "cache=nothing", rows=rows)
    assert "1.png is damaged" in caplog.text and "1 pictures are left out" in caplog.text


def test_the_papers_recipe_trains_on_sam_and_referring_expressions(rig, tmp_path, caplog):
    (tmp_path / "images").mkdir()
    write_png(tmp_path / "images/a.png", scene(SCENES[1])[0])
    instances = {
        "images": [{"id": 1, "file_name": "a.png", "height": 48, "width": 96}],
        "annotations": [{"id": 2, "category_id": 3, "segmentation": [[60, 6, 84, 6, 84, 36]]}],
        "categories": [{"id": 3, "name": "person"}],
    }
    refs = [{"image_id": 1, "ann_id": 2, "split": "train", "sentences": [{"sent": "in green"}]}]
    (tmp_path / "instances.json").write_text(json.dumps(instances))
    (tmp_path / "refs.json").write_text(json.dumps(refs))
    changes = f"""model.encoder.name={rig}/sam model.encoder.width=32 model.encoder.height=16
        decoder={rig}/sam model.language.name={rig}/llama model.visual_width=32
        model.projector.width=16 finetune.referring=0.5"""
    for stage in "pretrain", "finetune":
        changes += f" {stage}.batch=3 {stage}.accumulate=2 {stage}.workers=0"
    train(rig, tmp_path, f"--recipe paper-13b --steps 1 1 --referring {tmp_path}", changes)
    assert "9 rows about 5 pictures" in caplog.text and re.search(r"alignment \d", caplog.text)
    assert {file.stem for file in tmp_path.glob("model/*.safetensors")} == PARTS - {"neck"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("finetune.rat=1", "did you mean 'rate'"),
        ("decoder.name=x", "has no place for decoder.name"),
        ("relight=true", "cached features cannot be relit"),
        ("finetune.weights.language=0", "language may be 0 only"),
        ("model.encoder.width=30", "multiples of 16"),
    ],
)
def test_a_bad_recipe_is_refused_in_one_line(rig, tmp_path, capsys, change, cause):
    assert main(command(rig, tmp_path, "", change)) == 2
    assert cause in capsys.readouterr().err.splitlines()[-1]


def test_two_processes_take_the_steps_of_one_that_accumulates(rig, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        master = ["--master-addr=127.0.0.1", f"--master-port={free.getsockname()[1]}"]
    launch = ["torch.distributed.run", "--nproc-per-node=2", *master]
    arguments = [*launch, "-m", "walkguide_ros", *command(rig, tmp_path / "two", "--steps 2 3")]
    env = os.environ | {"GLOO_SOCKET_IFNAME": "lo", "CUDA_VISIBLE_DEVICES": ""}
    subprocess.run([sys.executable, "-m", *arguments], env=env, check=True, timeout=600)
    train(rig, tmp_path / "one", "--steps 2 3", "pretrain.accumulate=2 finetune.accumulate=2")
    train(rig, tmp_path / "half", "--steps 2 3")

    def weights(run):
        saved = load_file(tmp_path / run / "finetune.safetensors")
        return torch.cat([one.flatten() for name, one in saved.items() if ".weights." in name])

    gaps = [float((weights(run) - weights("two")).abs().mean()) for run in ("one", "half")]
    assert gaps[0] < 0.05 * gaps[1]


def test_a_run_from_a_model_draws_new_batches(rig, learnt, tmp_path, monkeypatch):
    drawn = []

    def draw(_, batches, *__):
        drawn.append([batches(number)["views"].tolist() for number in range(4)])

    monkeypatch.setattr("walkguide_ros.training.walkgpt.train.fit", draw)
    for options in ("", "", f"--start-from {learnt}"):
        train(rig, tmp_path, f"--steps 1 0 {options}", "cache=pictures")
    assert drawn[0] == drawn[1] != drawn[2]


def test_loader_processes_change_nothing(rig, tmp_path, monkeypatch):
    alone = train(rig, tmp_path / "alone", "--steps 1 2", "cache=pictures")
    monkeypatch.setattr(fit, "loader_workers", lambda *_: 2)
    helped = train(rig, tmp_path / "helped", "--steps 1 2", "cache=pictures")
    assert changed(alone, helped) == set()
