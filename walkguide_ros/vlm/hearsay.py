"""What may be repeated of a general model's free text, which no scene can confirm."""

import re
import unicodedata
from itertools import pairwise

from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm.mentions import holds, mentions, tokens
from walkguide_ros.vlm.questions import Questions
from walkguide_ros.vlm.topics import ROAD_USERS

MOST_WORDS, MOST_CHARACTERS = 25, 200
LONGEST_READ = 2000
"""Characters. A server need not heed the limit on tokens."""
THOUGHT = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
UNSPEAKABLE = re.compile(r"<[^<>]*>|[^A-Za-z0-9 .,;:!?'\"%&£$€/-]")
VERDICT = re.compile(r"^\W*(?:yes|no)\s*(?:[.,;:!-]\W*|$)", re.IGNORECASE)
"""To a question that was misunderstood, either word may mean "go"."""


def repeatable(
    text: str, is_near_street: bool, phrases: Phrases, questions: Questions
) -> tuple[str, list[str]]:
    """The first few harmless sentences, and a line for each that was withheld."""
    kept, dropped = [], []
    for whole in re.split(r"(?<=[.!?])\s", _speakable(text)):
        sentence = VERDICT.sub("", whole)
        if fault := _fault(sentence, is_near_street, phrases, questions):
            dropped.append(f"{fault}: {whole[:MOST_CHARACTERS]}")
        elif any(map(str.isalnum, sentence)):
            kept.append(sentence)
        elif sentence != whole:
            dropped.append(f"a bare yes or no: {whole[:MOST_CHARACTERS]}")
    return _shortened(kept), dropped


def _speakable(text: str) -> str:
    """Plain letters, on one line, with no tags or markup."""
    text = THOUGHT.sub(" ", text)[:LONGEST_READ].replace("\u2019", "'")
    letters = unicodedata.normalize("NFKD", text)
    plain = "".join(one for one in letters if unicodedata.category(one) not in ("Mn", "Cf"))
    return " ".join(UNSPEAKABLE.sub(" ", plain).split())


def _fault(sentence: str, is_near_street: bool, phrases: Phrases, questions: Questions) -> str:
    withheld = questions.withheld
    if any(
        unit in withheld.units and (count.isdigit() or count in withheld.counts)
        for count, unit in pairwise(tokens(sentence))
    ):
        return "an unmeasured distance"
    found = mentions(sentence, phrases, questions)
    if any(one.is_denied for one in found):
        return "it says that something is not there"
    names = {one.name for one in found if one.word != "bus"}  # its number is worth hearing
    if Label.TRAFFIC_LIGHT in names or (is_near_street and names & {Label.CROSSWALK, *ROAD_USERS}):
        return "it speaks of the signal or the traffic"
    words = [*questions.reassuring, *withheld.always, *withheld.near_a_street * is_near_street]
    word = next((word for word in words if holds(sentence, [word])), "")
    return word and f"the word {word!r}"


def _shortened(sentences: list[str]) -> str:
    """Whole sentences, unless the first is already too long."""
    text = ""
    for sentence in sentences:
        longer = f"{text} {sentence}".strip()
        if text and (len(longer.split()) > MOST_WORDS or len(longer) > MOST_CHARACTERS):
            break
        text = longer
    words = text.split()[:MOST_WORDS]
    while len(text := " ".join(words)) > MOST_CHARACTERS:
        words.pop()
    return text if not text or text.rstrip("\"'").endswith((".", "!", "?")) else f"{text}."
