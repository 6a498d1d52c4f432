"""The package's shape: its layers, its installs and its generated docs."""

import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from walkguide_ros import Reason, Settings
from walkguide_ros.files import read_yaml

ROOT = Path(__file__).parents[1]
LAYERS = [
    {"nodes", "cli", "__main__", "__init__"},
    {"training", "evaluation", "sim"},
    {"pipeline", "vlm", "speech", "viz", "io"},
    {"guidance"},
    {"perception"},
    {"geometry", "runtime", "settings"},
    {"files"},
    {"errors"},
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
        if top == "rclpy" or top.endswith("_msgs") or [top, *rest[:1]] == ["walkguide_ros", "msg"]:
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


def test_the_demo_leaves_a_video_speech_and_a_transcript(tmp_path):
    command = [sys.executable, "-m", "walkguide_ros.nodes.demo", "--no-narrator"]
    subprocess.run([*command, "--out", tmp_path], check=True)
    assert "Stop. Obstacle ahead" in (tmp_path / "transcript.txt").read_text()
    assert (tmp_path / "overlay.mp4").stat().st_size > 100_000
    assert (tmp_path / "speech.wav").stat().st_size > 100_000
    records = [json.loads(line) for line in (tmp_path / "decisions.jsonl").read_text().splitlines()]
    assert max(record["gated_speed"] for record in records) > 0.5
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
