"""Labels people, vehicles and loose things that a set's authors left out, and cuts its boxes."""

from functools import cached_property

import numpy as np
from tqdm import tqdm

from walkguide_ros.io.pictures import read_picture, write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.training.layouts import Entry
from walkguide_ros.training.sets import LabelledSet
from walkguide_ros.training.teachers import Cutter, Detector

LEAST_SCORE = 0.85
LEAST_HEIGHT = 0.04
"""Of the picture. SAM's masks of smaller things are blobs."""
LEAST_FILL = 0.15
"""Of its box. A mask that fills less has missed the thing."""
MEANINGS = {
    name: label
    for label, names in {
        Label.PEDESTRIAN: "person",
        Label.VEHICLE: "bicycle,car,motorcycle,bus,train,truck",
        Label.ANIMAL: "dog,cat,horse",
        Label.TRAFFIC_LIGHT: "traffic light",
        Label.OBSTACLE: "fire hydrant,parking meter,bench,chair,couch,suitcase,potted plant,vase",
    }.items()
    for name in names.split(",")
}
"""COCO's classes that matter on a walk."""


class Labeller:
    @cached_property
    def _detector(self) -> Detector:
        return Detector()

    @cached_property
    def _cutter(self) -> Cutter:
        return Cutter()

    def label_set(self, labelled: LabelledSet) -> int:
        """Labels the training pictures that have no mask yet, and returns how many."""
        due = [one for one in labelled.entries("train") if not labelled.model_labels(one).exists()]
        for entry in tqdm(due, desc=labelled.name, unit="picture", disable=None):
            write_png(labelled.model_labels(entry), self._things(labelled, entry))
        return len(due)

    def _things(self, labelled: LabelledSet, entry: Entry) -> np.ndarray:
        rgb, described = read_picture(entry.picture), labelled.described
        cut = {labelled.class_ids[name]: label for name, label in described.cut_boxes.items()}
        boxes = [
            (cut[class_id], points.clip(0, 1).ravel())
            for class_id, points in labelled.shapes(entry)
            if class_id in cut and len(points) == 2
        ]
        found = [
            (MEANINGS[one.name], one.box)
            for one in (self._detector.find(rgb, LEAST_SCORE) if described.mend else [])
            if one.name in MEANINGS and one.box[3] - one.box[1] >= LEAST_HEIGHT
        ]
        # What stands lower in the picture is nearer, so it is painted last.
        boxes = (boxes + sorted(found, key=lambda thing: thing[1][3]))[-255:]
        things = np.zeros_like(rgb)
        if not boxes:
            return things
        masks = self._cutter.cut(rgb, np.array([box for _, box in boxes]))
        for number, ((label, box), mask) in enumerate(zip(boxes, masks, strict=True), 1):
            if mask.mean() >= LEAST_FILL * np.prod(box[2:] - box[:2]):
                things[mask] = label, 0, number
        return things
