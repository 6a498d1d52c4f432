"""The package's shape: its layers, its installs and its generated docs."""

import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from light_model import light_settings
from packaging.requirements import Requirement
from scenes import clip_frames

from walkguide_ros import Camera, Reason, Settings
from walkguide_ros.extras import EXTRAS
from walkguide_ros.files import read_yaml
from walkguide_ros.io.pictures import write_png

ROOT = Path(__file__).parents[1]
LAYERS = [
    {"nodes", "cli", "__main__", "__init__"},
    {"training", "evaluation", "sim"},
    {"pipeline", "vlm", "speech", "viz", "io", "doctor"},
    {"guidance"},
    {"perception"},
    {"geometry", "runtime", "settings"},
    {"files"},
    {"errors", "extras"},
]


def imports():
    for path in (ROOT / "walkguide_ros").rglob("*.py"):
        part = path.relative_to(ROOT / "walkguide_ros").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                yield from (
                    (part, f"{node.module}.{alias.name}".split(".")) for alias in node.names
                )
            elif isinstance(node, ast.Import):
                yield from ((part, alias.name.split(".")) for alias in node.names)


def test_imports_point_downward_and_only_nodes_import_ros():
    depth = {name: index for index, layer in enumerate(LAYERS) for name in layer}
    for part, (top, *rest) in imports():
        is_generated = top == "walkguide_ros" and rest[:1] in (["msg"], ["action"])
        if top == "rclpy" or top.endswith("_msgs") or is_generated:
            assert part == "nodes"
        elif top == "walkguide_ros" and rest:
            assert depth[rest[0]] >= depth[part], f"{part} imports {rest[0]}"
            assert part != "nodes" or rest[0] not in LAYERS[1]


def test_a_pip_install_runs_without_ros_or_torch_away_from_the_checkout(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "install", "out", "runs")
    )
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    python = tmp_path / "venv/bin/python"
    subprocess.run([python, "-m", "pip", "install", "-q", source], env=env, check=True)
    shutil.rmtree(source)
    command = [tmp_path / "venv/bin/walkguide", "run", ROOT / "models/sample.jpg", "--json"]
    line = subprocess.check_output([*command, "--out", "out"], env=env, cwd=tmp_path)
    assert json.loads(line)["descriptions"]["path"]
    assert (tmp_path / "out/sample.overlay.png").is_file()
    for shared in ("launch/guide.launch.py", "config/nav2/to_pose.xml"):
        assert (tmp_path / "venv/share/walkguide_ros" / shared).is_file()
    for absent in ("torch", "rclpy"):
        assert subprocess.run(
            [python, "-c", f"import {absent}"], env=env, capture_output=True
        ).returncode


@pytest.mark.realtime
def test_the_demo_leaves_a_video_speech_and_a_transcript(tmp_path):
    """It runs by the wall clock, so the model is a light one, and depth supplies the obstacle."""
    pictures, depths, out = (tmp_path / name for name in ("pictures", "depths", "out"))
    pictures.mkdir()
    depths.mkdir()
    lens = Camera.from_hfov(320, 180, 70)
    depth = 0.8 * lens.fy / (np.arange(180.0)[:, None].repeat(320, 1) - lens.cy).clip(1)
    for number in range(4):
        if number == 2:
            depth[40:, 120:200] = 1.5
        write_png(pictures / f"{number}.png", clip_frames()[0][::3, ::3].copy())
        np.save(depths / f"{number}.npy", depth.astype(np.float32))
    command = [sys.executable, "-m", "walkguide_ros.nodes.demo", pictures, "--no-narrator"]
    light = [f"--set={name}={value}" for name, value in light_settings(tmp_path).items()]
    subprocess.run([*command, *light, "--fps", "0.5", "--depth", depths, "--out", out], check=True)
    assert "Stop. Obstacle ahead" in (out / "transcript.txt").read_text()
    assert (out / "overlay.mp4").stat().st_size > 10_000
    assert (out / "speech.wav").stat().st_size > 50_000
    records = [json.loads(line) for line in (out / "decisions.jsonl").read_text().splitlines()]
    assert max(record["gated_speed"] for record in records) > 0.2
    assert records[-1]["gated_speed"] == 0


def test_the_shipped_parameters_are_settings():
    groups = read_yaml(ROOT / "config/params.yaml")["/**"]["ros__parameters"]
    assert Settings(**groups) == Settings()


def test_the_settings_page_is_current():
    page = subprocess.check_output([sys.executable, ROOT / "scripts/settings_page.py"], text=True)
    assert (ROOT / "docs/settings.md").read_text() == page, "rerun scripts/settings_page.py"


def test_every_reason_is_documented():
    page = (ROOT / "docs/safety.md").read_text()
    assert [reason for reason in Reason if f"`{reason.value}`" not in page] == []


def requirements(extras, **machine):
    """The names that pip is asked for directly."""
    project = pytest.importorskip("tomllib").loads((ROOT / "pyproject.toml").read_text())["project"]
    lines, names = [*project["dependencies"], f"walkguide_ros[{extras}]"], set()
    for line in lines:
        one = Requirement(line)
        if one.name == "walkguide_ros":
            lines += [
                more for extra in one.extras for more in project["optional-dependencies"][extra]
            ]
        elif not one.marker or one.marker.evaluate(machine):
            names.add(one.name.replace("-", "_"))
    return names


def test_a_jetson_is_asked_for_nothing_that_would_hide_jetpack():
    jetson = {"platform_release": "5.15.148-tegra", "platform_machine": "aarch64"}
    asked = requirements("robot,tensorrt,narrator,piper", **jetson)
    assert "polygraphy" in asked
    needs_more = ("opencv", "onnx", "openvino", "piper", "scipy", "tensorrt", "torch")
    assert [name for name in asked if name.startswith(needs_more)] == []


def test_the_extra_that_a_message_names_brings_the_library():
    for extra, modules in EXTRAS.items():
        assert set(modules) <= requirements(extra)


def test_the_core_tests_exist():
    names = (ROOT / "test/core.txt").read_text().split()
    assert names and [name for name in names if not (ROOT / name).is_file()] == []
