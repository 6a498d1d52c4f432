"""The optional neural voice. Piper is GPL, so it is imported only when a setting asks for it."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.files import read_json

NATURAL_WORDS_A_MINUTE = 160
THREADS = 2


@lru_cache(maxsize=1)
def _load(path: Path) -> Any:
    try:
        from piper import PiperConfig, PiperVoice
    except ImportError as error:
        raise WalkguideError(
            f"speech.piper needs pip install '.[piper]' in the clone: {one_line(error)}"
        ) from error
    import onnxruntime

    # Piper's own loader would spin on every core, and the guide needs them.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        config = PiperConfig.from_dict(read_json(Path(f"{path}.json")))
        session = onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower class
        raise WalkguideError(f"cannot load the Piper voice {path}: {one_line(error)}") from error
    return PiperVoice(session, config)


class Piper:
    def __init__(self, path: Path, words_a_minute: int, volume: float) -> None:
        self._voice = _load(path)
        from piper import SynthesisConfig

        self.name, self.rate = f"Piper {path.stem}", int(self._voice.config.sample_rate)
        stretch = self._voice.config.length_scale * NATURAL_WORDS_A_MINUTE / words_a_minute
        self._config = SynthesisConfig(length_scale=stretch, volume=volume)

    def render(self, text: str) -> np.ndarray:
        try:
            chunks = [one.audio_int16_array for one in self._voice.synthesize(text, self._config)]
        except Exception as error:
            raise WalkguideError(f"{self.name} failed: {one_line(error)}") from error
        return np.concatenate([np.zeros(0, np.int16), *chunks])
