"""A page that shows what a dataset holds: its counts, and a sample of rows with their masks."""

from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.evaluation.report import Gallery, Table, write_report
from walkguide_ros.training.pave.notes import Note
from walkguide_ros.training.pave.rows import Pave
from walkguide_ros.viz.palette import CLASS_TABLE

SHOWN = 36


def tinted(rgb: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """`labels` may be smaller than the picture. Where they are 0, it is darkened."""
    labels = cv2.resize(labels, rgb.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    return cv2.addWeighted(rgb, 0.4, CLASS_TABLE[labels.astype(int), 0], 0.6, 0)


def write_preview(path: Path, sample: Pave, notes: list[Note]) -> None:
    gallery = Gallery("Rows", len(sample.rows))
    for number, row in enumerate(sample.rows):
        rgb = sample.picture(row)
        shown = np.zeros(rgb.shape[:2], np.uint8)
        masks = sample.masks(row, sample.labels(row, rgb.shape))
        for mention, mask in zip(row.mentions, masks, strict=True):
            shown[mask] = sample.classes.label(mention.name)
        gallery.add(-number, f"{row.question} {row.answer}", np.hstack([rgb, tinted(rgb, shown)]))
    counts: list[tuple[str, Counter[str]]] = [
        ("Class", Counter(name for note in notes for name in note.facts.present)),
        ("Way ahead", Counter(note.facts.verdict for note in notes)),
    ]
    tables = [
        Table(title, [title, "Pictures"], [[name, str(n)] for name, n in count.most_common()])
        for title, count in counts
    ]
    write_report(path, "PAVE dataset", [*tables, gallery])
