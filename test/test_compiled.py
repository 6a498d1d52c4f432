"""Compiled SA-VLM and WalkGPT against the same weights in torch, on tiny real architectures."""

import errno
import gc
import json
import shutil
import subprocess
import sys
from functools import cache
from importlib.util import find_spec

import compiled_rig
import numpy as np
import pytest
import torch
from light_model import light_settings

from walkguide_ros import Settings, WalkguideError
from walkguide_ros.cli.main import main
from walkguide_ros.evaluation.speed import answers as answer_speed
from walkguide_ros.files import shipped
from walkguide_ros.runtime import torch_device
from walkguide_ros.runtime.gpu import gpu_name
from walkguide_ros.runtime.onnxruntime_backend import OnnxRuntimeEngine, has_cuda
from walkguide_ros.training.vlm_export import writer
from walkguide_ros.training.vlm_export.export import export
from walkguide_ros.vlm.answers import Cancelled, Wishes
from walkguide_ros.vlm.compiled import graphs, store
from walkguide_ros.vlm.narration.models import Models
from walkguide_ros.vlm.savlm.model import SaVlm
from walkguide_ros.vlm.walkgpt import msqp
from walkguide_ros.vlm.walkgpt.grounder import WalkGpt

KINDS = {"idefics3": "savlm", "onevision": "savlm", "dinov2": "walkgpt", "sam": "walkgpt"}
SIZES = [(36, 64), (70, 41), (300, 290)]
PICTURES = [np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8) for size in SIZES]
GOALS = list(zip(PICTURES, [(0.25, 0.5), (0.75, 0.5), (0.5, 0.9)], strict=True))
QUESTIONS = [(PICTURES[0], "What is ahead?"), *((rgb, "Where is <SEG>?") for rgb in PICTURES[:2])]
needs_gpu = pytest.mark.skipif(not gpu_name(), reason="needs an NVIDIA GPU")
BACKENDS = [
    "cpu",
    pytest.param("openvino", marks=pytest.mark.skipif(not find_spec("openvino"), reason="x86")),
    pytest.param("tensorrt", marks=needs_gpu),
    pytest.param("cuda", marks=[needs_gpu, pytest.mark.skipif(not has_cuda(), reason="no CUDA")]),
]


@pytest.fixture(scope="module", autouse=True)
def _shallow_projector():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(msqp, "LAYERS", 1)  # tracing and building take their time by the layer
        yield


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    write = {"savlm": compiled_rig.write_savlm, "walkgpt": compiled_rig.write_walkgpt}
    return cache(lambda name: write[KINDS[name]](tmp_path_factory.mktemp(name), name))


@pytest.fixture(scope="module")
def compiled(source, tmp_path_factory):
    @cache
    def folder(name, precision="fp32"):
        out = tmp_path_factory.mktemp("compiled") / "né ici"
        export(KINDS[name], str(source(name)), out, precision)
        return out

    return folder


def narrations(model):
    texts = [one.text for one in model.narrate(GOALS)]
    return [
        *texts,
        model.chat("What is <image>?", PICTURES[0], 12),
        model.chat("Go " * 300, None, 8),
    ]


@pytest.fixture(scope="module")
def in_torch(source):
    @cache
    def answers(name):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(torch_device, "best_device", lambda: torch.device("cpu"))
            patch.setattr(torch_device, "precision", lambda _: torch.float32)
            if KINDS[name] == "savlm":
                return narrations(SaVlm(str(source(name))))
            return WalkGpt(str(source(name))).ground(QUESTIONS)

    return answers


@pytest.fixture(scope="module")
def narrator(compiled):
    return SaVlm(str(compiled("idefics3")), 1, backend="cpu")


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("name", ["idefics3", "onevision"])
def test_savlm_gives_the_tokens_that_torch_does_with_and_without_its_adapter(
    compiled, in_torch, name, backend
):
    assert len(set(in_torch(name))) == 5
    assert narrations(SaVlm(str(compiled(name)), 1, backend=backend)) == in_torch(name)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("name", ["dinov2", "sam"])
def test_walkgpt_gives_the_tokens_and_masks_that_torch_does(compiled, in_torch, name, backend):
    answers = WalkGpt(str(compiled(name)), 1, backend).ground(QUESTIONS)
    assert [one.text for one in answers] == [one.text for one in in_torch(name)]
    ours, theirs = ([f for one in some for f in one.features] for some in (answers, in_torch(name)))
    assert any(0 < one.mask.mean() < 1 for one in theirs)
    for one, expected in zip(ours, theirs, strict=True):
        np.testing.assert_array_equal(one.mask, expected.mask)
        assert one.confidence == pytest.approx(expected.confidence, abs=1e-4)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(("precision", "tolerance"), [("fp16", 0.02), ("int8", 0.06)])
def test_narrower_weights_change_the_logits_little(
    compiled, narrator, precision, tolerance, backend
):
    narrow = SaVlm(str(compiled("idefics3", precision)), 1, backend=backend)
    logits = []
    for model in (narrator, narrow):
        ((stepper, prompt),) = model.network.prompted(PICTURES[:1], ["Go."], True, lambda: None)
        logits.append(stepper.prefill(prompt))
    assert 0 < np.linalg.norm(logits[1] - logits[0]) < tolerance * np.linalg.norm(logits[0])
    assert precision in narrow.description


@pytest.mark.parametrize(
    ("name", "precision"),
    [("idefics3", "fp16"), ("idefics3", "int8"), *((name, "fp32") for name in list(KINDS)[1:])],
)
def test_tensorrt_builds_an_engine_from_every_graph(compiled, monkeypatch, name, precision):
    from walkguide_ros.runtime.tensorrt_backend import TensorRtCompiler

    built = []

    def load(model, backend, threads, sample, needs):
        assert len(TensorRtCompiler(gpu_name(), needs).build(model)) > 1000
        built.append(model)
        return OnnxRuntimeEngine(model, 1)

    monkeypatch.setattr(graphs, "load_engine", load)
    store.build_engines(KINDS[name], folder := compiled(name, precision), "cpu", 1)
    assert sorted(built) == sorted(folder.glob("*.onnx"))


def test_the_tensorrt_runner_keeps_to_its_buffers_and_profiles(compiled, in_torch, monkeypatch):
    from walkguide_ros.runtime import tensorrt_backend as backend

    cuda = compiled_rig.HostCuda()
    for module in (backend.cuda, sys.modules["polygraphy.cuda.cuda"]):
        monkeypatch.setattr(module, "wrapper", lambda: cuda)

    def load(model, _, threads, sample, needs):
        return backend.TensorRtEngine(compiled_rig.HostEngine(backend.trt, cuda, model, needs), "")

    monkeypatch.setattr(graphs, "load_engine", load)
    assert narrations(SaVlm(str(compiled("idefics3")))) == in_torch("idefics3")
    gc.collect()
    assert not cuda.alive


def test_a_right_guess_saves_steps_and_changes_nothing(compiled, in_torch):
    text, steps = in_torch("idefics3")[0], []
    for guess in ("", text):
        model, watched = SaVlm(str(compiled("idefics3")), 1, backend="cpu"), []
        (told,) = model.narrate(GOALS[:1], lambda w=watched: w.append(1), Wishes(guess=guess))
        assert told.text == text
        steps.append(len(watched))
    assert steps[1] < steps[0]


def test_descriptions_are_handed_on_as_they_end_and_an_unwanted_path_is_not_written(narrator):
    heard = []
    (whole,) = narrator.narrate(GOALS[:1])
    (short,) = narrator.narrate(GOALS[:1], wishes=Wishes(path=False, hear=heard.append))
    assert (short.descriptions, short.passable) == (whole.descriptions, whole.passable)
    assert "<path_array>" not in short.text
    assert list(dict.fromkeys(heard)) == [
        (*whole.descriptions[:n], *[""] * (5 - n)) for n in range(6)
    ]


def test_only_what_a_prompt_changes_is_worked_out_again(narrator, monkeypatch):
    narrator.chat("Is there a pole on the left?", PICTURES[1], 1)
    (sight, stepper), fed = narrator.network.open(is_tuned=False), []
    feed = stepper._feed
    monkeypatch.setattr(
        stepper, "_feed", lambda embedded: fed.append(len(embedded)) or feed(embedded)
    )
    monkeypatch.setattr(sight, "_encoded", None)
    narrator.chat("Is there a pole on the left?", PICTURES[1].copy(), 1)
    assert fed == [1, 1]


@pytest.mark.parametrize("patience", [0, 1, 3, 9])
def test_the_answer_after_a_cancelled_one_is_whole(narrator, in_torch, patience):
    def watch():
        if next(left, None) is None:
            raise Cancelled

    left = iter(range(patience))
    with pytest.raises(Cancelled):
        narrator.narrate(GOALS[1:2], watch)
    assert narrator.narrate(GOALS[:1])[0].text == in_torch("idefics3")[0]


def test_a_prompt_that_overflows_the_cache_is_refused(narrator):
    with pytest.raises(WalkguideError, match="may have 2052 tokens in all"):
        narrator.chat("#" * 7000)


BARE = """
import socket, sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "huggingface_hub", "onnx", "scipy"]))
socket.socket.connect = socket.getaddrinfo = None
from walkguide_ros.cli.main import main
picture, *options = sys.argv[1:]
assert main(["run", picture, "--narrator", "savlm", "--json", *options]) == 0
for question in ("What is in my way?", "What does the sign say?"):
    assert main(["ask", picture, question, "--json", *options]) == 0
"""


def test_copied_folders_run_with_neither_torch_nor_a_network(compiled, tmp_path):
    settings = light_settings(tmp_path) | {"narrator.backend": "cpu"}
    options = [f"--set={name}={value}" for name, value in settings.items()]
    for setting, name in (("model", "idefics3"), ("grounder", "dinov2")):
        options.append(
            f"--set=narrator.{setting}={shutil.copytree(compiled(name), tmp_path / name)}"
        )
    command = [sys.executable, "-c", BARE, shipped("models/sample.jpg"), *options]
    ran, way, sign = map(json.loads, subprocess.check_output(command).splitlines())
    assert ran["narration"]["path"] and way["model_text"].startswith("<assessment>")
    assert "compiled" in way["model"] and "compiled" in sign["model"]


def test_the_narrator_compiles_a_model_once_and_again_when_it_changes(
    source, tmp_path, monkeypatch
):
    def run(command, **_):
        commands.append(command)
        return subprocess.CompletedProcess(command, main(command[3:]))

    folder, commands = shutil.copytree(source("idefics3"), tmp_path / "model"), []
    monkeypatch.setattr(store.subprocess, "run", run)
    settings = Settings.from_names({"narrator.model": str(folder), "narrator.backend": "cpu"})
    for _ in range(2):
        assert "compiled with fp16" in Models(settings.narrator).narrator().description
    assert len(commands) == 1
    (folder / "savlm.json").unlink()
    assert "free decoding" in Models(settings.narrator).narrator().description


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_full_disk_or_ctrl_c_leaves_the_earlier_export(
    source, compiled, tmp_path, monkeypatch, fault
):
    def fail(*_):
        raise fault

    def files():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    out = shutil.copytree(compiled("onevision"), tmp_path / "out")
    before = files()
    monkeypatch.setattr(writer, "head_graph", fail)
    assert main(["compile", "savlm", str(source("onevision")), "--out", str(out)]) in (2, 130)
    assert files() == before


def test_a_folder_of_other_files_is_never_replaced(source, capsys):
    folder = str(source("onevision"))
    assert main(["compile", "savlm", folder, "--out", folder]) == 2
    assert "would be lost" in capsys.readouterr().err


def test_an_architecture_that_would_come_out_wrong_is_refused(source, tmp_path, capsys):
    config = shutil.copytree(source("onevision"), tmp_path / "model") / "config.json"
    config.write_text(config.read_text().replace('"silu"', '"relu"'))
    assert main(["compile", "savlm", str(config.parent), "--out", str(tmp_path / "out")]) == 2
    assert "narrator.backend=torch" in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("language.onnx.data", "cut", "language.onnx.data is missing or has the wrong size"),
        ("tokenizer.json", None, "tokenizer.json is missing"),
        ("compiled.json", None, "compiled.json is missing"),
        ("compiled.json", '{"version": 2}', "not of version 1"),
        ("compiled.json", '{"version": 1, "kind": "walkgpt"}', "is a compiled walkgpt"),
    ],
)
def test_a_broken_copy_is_refused_by_name(compiled, tmp_path, file, content, message):
    folder = shutil.copytree(compiled("idefics3"), tmp_path / "copy")
    (folder / file).write_text(content) if content else (folder / file).unlink()
    with pytest.raises(WalkguideError, match=message):
        SaVlm(str(folder))


def test_the_benchmark_times_each_job_and_its_peer(source, compiled, monkeypatch, capsys):
    cases = [answer_speed.Case(rgb, goal, "") for rgb, goal in GOALS]
    monkeypatch.setattr(answer_speed, "_cases", lambda: cases)
    monkeypatch.setattr(answer_speed.shutil, "which", lambda _: None)
    monkeypatch.setattr(store, "compiled", lambda _, name, *rest: folders[name])
    folders, options = {}, ["--runs=1", "--peers=fp32", "--set=narrator.backend=cpu"]
    for setting, name in (("model", "idefics3"), ("grounder", "dinov2")):
        folders[str(source(name))] = compiled(name)
        options.append(f"--set=narrator.{setting}={source(name)}")
    assert main(["bench", "answers", *options, "--set=narrator.threads=0"]) == 0
    out = capsys.readouterr().out
    assert out.count("| Compiled") == 7 and out.count("generate, fp32") == 2
