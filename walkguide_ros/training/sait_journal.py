"""Keeps each picture's samples as soon as they are written, so that a run can be taken up again."""

import json
from dataclasses import asdict
from pathlib import Path

from walkguide_ros.errors import WalkguideError
from walkguide_ros.training.sait_sources import Source
from walkguide_ros.training.sait_writers import Recipe, Sample

VERSION = 1


class Journal:
    """JSON lines: the recipe, and then one line a picture."""

    def __init__(self, path: Path, recipe: Recipe) -> None:
        self._path = path
        self._done: dict[str, list[Sample]] = {}
        settings = recipe.settings.model_dump(exclude={"model": {"threads"}})
        # A setting that a later release adds must not outdate the work.
        usual = type(recipe.settings)().model_dump()
        given = {
            f"{group}.{name}": value
            for group, values in settings.items()
            for name, value in values.items()
            if value != usual[group][name]
        }
        self._head = json.dumps({"version": VERSION, **asdict(recipe), "settings": given})
        head, *lines = (path.read_text("utf-8", "replace") if path.exists() else "").split("\n")
        for line in lines:
            try:
                key, samples = json.loads(line)
                self._done[key] = [Sample((x, y), *rest) for (x, y), *rest in samples]
            except (ValueError, TypeError):  # cut short by a crash, so it is written again
                continue
        if self._done and head != self._head:
            raise WalkguideError(
                f"{path} holds work done with other options: delete it, or choose another --out"
            )
        self._is_begun = bool(self._done)

    def get(self, key: str) -> list[Sample] | None:
        return self._done.get(key)

    def add(self, written: dict[str, list[Sample]]) -> None:
        if not written:
            return
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("a" if self._is_begun else "w", encoding="utf-8") as file:
            file.write("" if self._is_begun else self._head)
            file.writelines(f"\n{json.dumps(item)}" for item in written.items())
        self._is_begun = True
        self._done |= written


def key_of(source: Source) -> str:
    """It changes with the picture's camera and with the sizes of its files."""
    files = source.picture, source.mask, source.depth
    sizes = [path.stat().st_size if path and path.exists() else 0 for path in files]
    return " ".join(map(str, [source.name, *sizes, *vars(source.mount).values()]))
