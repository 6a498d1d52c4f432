"""Keeps each picture's samples as soon as they are written, so that a run can be taken up again."""

from dataclasses import asdict
from pathlib import Path

from pydantic import TypeAdapter

from walkguide_ros.io import journal
from walkguide_ros.training.sait.sources import Source
from walkguide_ros.training.sait.writers import Recipe, Sample

LINE = TypeAdapter(tuple[str, list[Sample]])


class Journal:
    """The recipe, and then one line a picture."""

    def __init__(self, path: Path, recipe: Recipe) -> None:
        settings = recipe.settings.model_dump(exclude={"model": {"threads"}})
        # A setting that a later release adds must not outdate the work.
        usual = type(recipe.settings)().model_dump()
        given = {
            f"{group}.{name}": value
            for group, values in settings.items()
            for name, value in values.items()
            if value != usual[group][name]
        }
        journal.begin(path, {"options": asdict(recipe) | {"settings": given}})
        self._path, self._done = path, dict(journal.read(path, LINE))

    def get(self, key: str) -> list[Sample] | None:
        return self._done.get(key)

    def add(self, key: str, samples: list[Sample]) -> None:
        journal.append(self._path, [LINE.dump_json((key, samples))])
        self._done[key] = samples


def key_of(source: Source) -> str:
    """It changes with the picture's camera and with the sizes of its files."""
    files = source.picture, source.mask, source.depth
    sizes = [path.stat().st_size if path and path.exists() else 0 for path in files]
    return " ".join(map(str, [source.name, *sizes, *vars(source.mount).values()]))
