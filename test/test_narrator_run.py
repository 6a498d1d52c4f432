"""`walkguide run --narrator`."""

import json

import numpy as np
from narrator_server import NARRATION, ChatServer

from walkguide_ros.cli.main import main
from walkguide_ros.files import shipped
from walkguide_ros.io.pictures import read_picture, write_png
from walkguide_ros.vlm.narration.scene import PATH_COLOUR


def test_run_adds_a_narration_to_each_picture_and_to_a_walks_start(tmp_path, capsys, loaded_guide):
    sample = str(shipped("models/sample.jpg"))
    write_png(tmp_path / "dark.png", np.zeros((90, 160, 3), np.uint8))
    with ChatServer() as server:
        options = ["--json", "--narrator", "savlm", f"--set=narrator.server={server.url}"]
        pictures = [sample, str(tmp_path / "dark.png"), "--goal", "0.4", "0.7"]
        assert main(["run", *pictures, *options, "--out", str(tmp_path)]) == 0
        assert "(0.400, 0.700)" in server.prompts[0]
        assert main(["run", sample, sample, "--fps", "10", *options]) == 0
    told = [json.loads(line)["narration"] for line in capsys.readouterr().out.splitlines()]
    assert told == [NARRATION, None, NARRATION, None]
    assert (read_picture(tmp_path / "sample.overlay.png") == PATH_COLOUR).all(2).sum() > 100
    assert main(["run", sample, *options]) == 2
    assert "cannot reach" in capsys.readouterr().err
