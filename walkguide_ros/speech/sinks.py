"""What the sound server knows, by `pactl`.

A server hides an unplugged headset from its clients: it moves their streams to another sink, or
to a dummy, and they play on.
"""

import json
import subprocess
from typing import Any, NamedTuple

DUMMY = "auto_null"
PATIENCE = 0.5


class Sink(NamedTuple):
    name: str
    muted: bool


def named_sink(part: str) -> str:
    """The name of the first sink with `part` in its name or description. Empty for none."""
    for sink in _listed("sinks"):
        if part.lower() in f"{sink['name']} {sink['description']}".lower():
            return str(sink["name"])
    return ""


def sink_of(process_id: int) -> Sink | None:
    """Where a process plays. None if it goes through no server, or the server does not say."""
    for stream in _listed("sink-inputs"):
        if stream["properties"].get("application.process.id") == str(process_id):
            for sink in _listed("sinks"):
                if sink["index"] == stream["sink"]:
                    return Sink(sink["name"], _silent(sink) or _silent(stream))
    return None


def _silent(entry: dict[str, Any]) -> bool:
    return entry["mute"] or not any(channel["value"] for channel in entry["volume"].values())


def _listed(kind: str) -> list[dict[str, Any]]:
    command = ["pactl", "--format=json", "list", kind]
    try:
        answer = subprocess.run(command, capture_output=True, timeout=PATIENCE, check=True)
        return list(json.loads(answer.stdout))
    except (OSError, ValueError, subprocess.SubprocessError):
        return []
