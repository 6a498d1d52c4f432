"""Trains the signal model: once on drawn heads and examples, then briefly for each fold."""

import copy
import logging
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from tqdm import trange

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.pictures import read_picture
from walkguide_ros.perception.signals import Signal
from walkguide_ros.training.layouts import Entry
from walkguide_ros.training.recipe import Recipe
from walkguide_ros.training.signals.lessons import Pool, finder_loss, reader_loss, teach
from walkguide_ros.training.signals.mining import disguised, lit_lamp, lookalikes, most_deceiving
from walkguide_ros.training.signals.networks import SignalNetworks, export
from walkguide_ros.training.signals.patches import Patch, drawn_patch, farther
from walkguide_ros.training.signals.recipe import (
    SignalRecipe,
    base_model,
    entries_of,
    fold_model,
    heads_of,
)

FINDER_RATE, READER_RATE = 6e-3, 1e-3
TUNING = 0.2
"""Of those rates."""
VIEWS = 5
"""How many poorer copies are made of each real lamp."""
ROUNDS = (0.1, 0.3, 0.6)
"""Shares of the finder's steps."""
DOUBTED = 0.15
"""The most weight of a real lamp: the hardest are those where the finder took the wrong spot."""

log = logging.getLogger(__name__)


@dataclass
class Pools:
    drawn: list[Patch]
    real: list[Patch]
    lookalikes: list[Patch]

    @property
    def signals(self) -> list[Patch]:
        """The finder is too small to tell a figure from an arrow, so it is not asked to."""
        return [patch for patch in self.drawn if Signal.NONE not in patch.states]


class Trainer:
    def __init__(self, recipe: SignalRecipe, splits: Recipe, data: Path) -> None:
        self.recipe, self.data = recipe, data
        self.local = entries_of(data, recipe.tuned_on)
        groups = {entry.group for entry in self.local}
        if sorted(group for fold in recipe.folds for group in fold) != sorted(groups):
            raise WalkguideError(f"the folds must name each group of {recipe.tuned_on} once")
        held_out = {one for one in groups if splits.split_of(recipe.tuned_on, one) != "train"}
        if leaked := sorted(held_out - set(recipe.folds[0])):
            raise WalkguideError(f"the first fold must hold the held-out {', '.join(leaked)}")
        self.trained_on = {
            name: [
                entry
                for entry in entries_of(data, name)
                if splits.split_of(name, entry.group) == "train"
                and entry.name not in recipe.left_out.get(name, [])
            ]
            for name in [*recipe.streets, *recipe.examples]
        }
        self.streets = [
            read_picture(entry.picture)
            for name in recipe.streets
            for entry in self.trained_on[name]
        ]
        if not self.streets:
            raise WalkguideError("every street picture is held out")
        self.rng = np.random.default_rng(recipe.seed)
        torch.manual_seed(recipe.seed)
        self.networks = SignalNetworks(recipe.backbone).eval()
        self.pools = Pools([], [], [])

    def draw(self) -> None:
        count = trange(self.recipe.drawn, desc="drawing", unit="head", mininterval=10)
        self.pools.drawn = [drawn_patch(self.streets, self.rng) for _ in count]

    def teach_finder(self) -> None:
        """In rounds, since it must know lamps before it can gather real ones."""
        for share in ROUNDS:
            pools = self.pools
            mix = [
                Pool(pools.signals, 32),
                Pool(pools.real, 3, DOUBTED),
                Pool(pools.lookalikes, 29),
            ]
            steps = math.ceil(self.recipe.steps.finder * share)
            teach(self.networks.finder, finder_loss, mix, steps, FINDER_RATE)
            self.gather()

    def gather(self) -> None:
        finder = self.networks.finder
        self.pools.lookalikes = [
            patch for rgb in self.streets for patch in lookalikes(finder, rgb, [], 14)
        ]
        self.pools.real = [
            patch
            for name in self.recipe.examples
            for patch in self._real_lamps(name, self.trained_on[name])
        ]

    def teach_reader(self, reader: torch.nn.Module) -> None:
        pools = self.pools
        mix = [Pool(pools.drawn, 40), Pool(pools.real, 6, DOUBTED), Pool(pools.lookalikes, 18)]
        teach(reader, reader_loss, mix, self.recipe.steps.reader, READER_RATE)

    def harden_reader(self, reader: torch.nn.Module) -> None:
        """Teaches it again, on the lookalikes that still fool it among many new ones."""
        pools = self.pools
        fresh = [
            patch
            for rgb in self.streets
            for patch in lookalikes(self.networks.finder, disguised(rgb, self.rng), [], 24)
        ]
        pools.lookalikes = most_deceiving(reader, pools.lookalikes + fresh, 0.25)
        mix = [Pool(pools.drawn, 36), Pool(pools.real, 4, DOUBTED), Pool(pools.lookalikes, 24)]
        teach(reader, reader_loss, mix, self.recipe.steps.hardening, READER_RATE / 2)

    def tuned(self, fold: list[str]) -> SignalNetworks:
        """A copy that has also seen whole frames from the kerb, except those of `fold`."""
        name, networks, pools = self.recipe.tuned_on, copy.deepcopy(self.networks), self.pools
        entries = [entry for entry in self.local if entry.group not in fold]
        self.rng = np.random.default_rng(self.recipe.seed)
        torch.manual_seed(self.recipe.seed)
        lamps, others = self._real_lamps(name, entries), []
        for entry in entries:
            if entry.name not in self.recipe.left_out.get(name, []):
                heads = heads_of(self.data, name, entry, self.recipe)
                others += lookalikes(networks.finder, read_picture(entry.picture), heads, 40)
        for network, loss, drawn, rate in (
            (networks.finder, finder_loss, pools.signals, FINDER_RATE),
            *((reader, reader_loss, pools.drawn, READER_RATE) for reader in networks.readers),
        ):
            mix = [Pool(drawn, 30), Pool(pools.real, 5, DOUBTED), Pool(pools.lookalikes, 12)]
            mix += [Pool(lamps, 7, DOUBTED), Pool(others, 10)]
            teach(network, loss, mix, self.recipe.steps.tuning, TUNING * rate)
        return networks

    def _real_lamps(self, name: str, entries: list[Entry]) -> list[Patch]:
        tells_ending = name in self.recipe.ending
        found = [
            lit_lamp(self.networks.finder, read_picture(entry.picture), head, tells_ending)
            for entry in entries
            for head in heads_of(self.data, name, entry, self.recipe)
        ]
        lamps = [patch for patch in found if patch]
        log.info("found the lamp in %d of %d heads of %s", len(lamps), len(found), name)
        return lamps + [farther(patch, self.rng) for patch in lamps for _ in range(VIEWS)]


def train_signals(trainer: Trainer, out: Path, every_fold: bool) -> Path:
    """Leaves the models `base`, `signals` and, if asked, each fold's model in `out`."""
    out.mkdir(parents=True, exist_ok=True)
    trainer.draw()
    trainer.teach_finder()
    for reader in trainer.networks.readers:
        trainer.teach_reader(reader)
        trainer.harden_reader(reader)
    export(trainer.networks, base_model(out))
    for index, fold in enumerate(trainer.recipe.folds[: None if every_fold else 1]):
        export(trainer.tuned(fold), fold_model(out, index))
    return fold_model(out, 0)
