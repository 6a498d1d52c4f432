"""Guesses an answer's next tokens, from the texts in which its last ones have occurred."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from walkguide_ros.vlm.decoding import Drafter

REMEMBERED = 16
"""Answers."""
LONGEST_MATCH = 12
LONGEST_DRAFT = 10
"""On a CPU, a step of this many tokens takes about twice as long as a step of one."""
GAP = -1


class Drafts:
    """One model's latest answers. They are in its own words, and its next will be like them."""

    def __init__(self) -> None:
        self._answers: deque[Sequence[int]] = deque(maxlen=REMEMBERED)

    def remember(self, tokens: Sequence[int]) -> None:
        self._answers.appendleft(tokens)

    @property
    def newest(self) -> Sequence[int]:
        return self._answers[0]

    def drafter(self, hint: Sequence[int] = ()) -> Drafter:
        """The longest match wins. Among equals it is the hint's, or else the newest answer's."""
        known = [token for text in (hint, *self._answers) for token in (*text, GAP)]

        def draft(tokens: Sequence[int]) -> list[int]:
            texts = np.array([*known, *tokens, GAP])
            ends, length = np.flatnonzero(texts != GAP), 0
            for token in reversed(tokens[-LONGEST_MATCH:]):
                longer = ends[texts[ends - length - 1] == token]
                if not len(longer):
                    break
                ends, length = longer, length + 1
            if not length:
                return []
            following = [*texts[ends[0] :][: min(2 * length + 1, LONGEST_DRAFT)].tolist(), GAP]
            return following[: following.index(GAP)]

        return draft
