"""What SA-VLM is likely to answer: the guide's own description, in the words that it was taught."""

from functools import cache

import numpy as np

from walkguide_ros.guidance.decision import Decision, Reason
from walkguide_ros.guidance.describe import describe
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.vlm.grounding import surface_of, things_in
from walkguide_ros.vlm.narration.scene import Snapshot, visible_route
from walkguide_ros.vlm.savlm.format import compose

_shipped_phrases = cache(Phrases.read)


def guess(seen: Snapshot, kind_of: np.ndarray) -> str:
    scene, is_passable, words = seen.scene, seen.decision.passable, _shipped_phrases()
    hazards = () if is_passable else seen.decision.hazards
    plain = Decision(Reason.CLEAR, clear_distance=scene.route.length, hazards=hazards)
    things, surface = things_in(scene, kind_of), surface_of(scene, kind_of)
    told = describe(plain, scene, things, surface, kind_of, words)
    if hazards:
        why = words.say("hazard", **words.place(hazards[0]))
        told = told._replace(recommendation=words.say("stop", why=why))
    return compose(told, is_passable, visible_route(scene))
