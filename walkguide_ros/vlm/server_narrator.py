"""SA-VLM's answer from a general model, in one request that spells the format out."""

from collections.abc import Sequence

import numpy as np

from walkguide_ros.vlm.answers import EVERYTHING, Chat, Goal, Narration, Watch, Wishes, unwatched
from walkguide_ros.vlm.savlm.format import parse, query

MOST_TOKENS = 400
FORMAT = """\
A blind person follows a robot along a straight path, 2 m wide, from the bottom middle of this \
picture to a goal. Points are fractions of the picture's width and height, from its top left. \
Name only what you see, in at most 12 words a field. Decide stop if anything blocks the path, if \
it takes stairs or steps into a road, if it uses a crossing without a walk signal, or if you are \
unsure. Answer in these tags and nothing else:
<dest_desc>what is at the goal</dest_desc>
<left_desc>what is left of the path</left_desc>
<right_desc>what is right of the path</right_desc>
<path_desc>what is on the path</path_desc>
<recommend>your advice, and why</recommend>
<decision>one word: stop or go</decision>
<path_array>the path's points, each as <point><x>X</x><y>Y</y></point></path_array>
"""


class ServerNarrator:
    """A `Narrator`. Nothing holds the model to the format, so any part may come back empty."""

    def __init__(self, chat: Chat) -> None:
        self._chat, self.description = chat, chat.description

    def narrate(
        self,
        cases: Sequence[tuple[np.ndarray, Goal]],
        watch: Watch = unwatched,
        wishes: Wishes = EVERYTHING,
    ) -> list[Narration]:
        return [
            parse(self._chat.chat(FORMAT + query(goal), rgb, MOST_TOKENS, watch))
            for rgb, goal in cases
        ]
