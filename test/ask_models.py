"""Language models that say what a test tells them to, and a way to ask them about a place."""

import numpy as np

from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm.answers import Feature, Grounded, unwatched
from walkguide_ros.vlm.asking import Asker
from walkguide_ros.vlm.walkgpt.classes import Classes

CLEAR, BLOCKED = "The way ahead looks clear.", "Something is in the way ahead."


def feature(label, mask, distance=9.0, accessible=None):
    accessible = label == Label.SIDEWALK if accessible is None else accessible
    return Feature(label, accessible, distance, mask, 0.9)


class Told:
    """A grounder and a chat, which notes each prompt."""

    description = "told"

    def __init__(self, text=CLEAR, *features):
        listed = Classes.read()
        self.classes = tuple(map(listed.label, listed.names))
        self.text, self.features, self.prompts = text, features, []

    def ground(self, cases, watch=unwatched):
        watch()
        self.prompts += [question for _, question in cases]
        return [Grounded(self.text, self.features, self.text)]

    def chat(self, prompt, rgb=None, most_tokens=64, watch=unwatched):
        watch()
        self.prompts.append(prompt)
        return self.text


def never():
    raise AssertionError("this model must not be loaded")


def ask(guide, scene, question, grounder=None, chat=None, phrases=None, **more):
    asker = Asker(
        (lambda: grounder) if grounder else never,
        (lambda: chat) if chat else never,
        phrases or Phrases.read(),
    )
    if "decision" not in more:
        more["decision"] = guide.judge(scene) if scene else None
    rgb = np.zeros((*(scene.labels.shape if scene else (90, 160)), 3), np.uint8)
    return asker.ask(rgb, scene, guide.kind_of, question, **more)
