"""Finds the classes that English text speaks of, and whether it says that they are there."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm.questions import NAME_BY_TEXT, Name, Questions

Tokens = tuple[str, ...]

PARTS = {",": ",", "or": "o", "nor": "o", "and": "&", **dict.fromkeys(".;:!?", ".")}
DENIED = re.compile(r"Na?w{0,3}T+(?:(?:,w?T+)*,?(?:oa?|&)w{0,2}T+)*|(?:T+[o&])*T+w{0,2}A")
"""Over one letter for each part of the text: a Thing, a Negation, an Absence, an article, any
other word, and `PARTS`. It takes in "no cars, bikes or people", and stops short of the pole in
"no cars, pole ahead" and "no cars and a pole"."""


class Mention(NamedTuple):
    name: Name
    word: str
    """The catalogue's own entry, so it is safe to speak."""
    is_denied: bool


@lru_cache(maxsize=4096)
def tokens(text: str) -> Tokens:
    """Words and punctuation, whatever the case, the accents and the kind of apostrophe."""
    letters = unicodedata.normalize("NFKD", text.replace("\u2019", "'")).casefold()
    plain = "".join(one for one in letters if unicodedata.category(one) not in ("Mn", "Cf"))
    plain = re.sub(r"\bcan(?:no|'?)t\b", "can not", plain).replace("n't", " not")
    return tuple(re.findall(r"[^\W\d_]+|\d+|[,.;:!?]", plain))


def holds(text: str, entries: Iterable[str], unless: Iterable[str] = ()) -> bool:
    """Whether any entry is in the text, as whole words, once those of `unless` are taken out."""
    spaced = _spaced(text)
    for entry in unless:
        spaced = spaced.replace(_spaced(entry), " . ")
    return any(_spaced(entry) in spaced for entry in entries)


@lru_cache(maxsize=4096)
def _spaced(text: str) -> str:
    return f" {' '.join(tokens(text))} "


def mentions(text: str, phrases: Phrases, questions: Questions) -> list[Mention]:
    """In the text's order."""
    lexicon, words = _lexicon(phrases, questions), tokens(text)
    longest = max(map(len, lexicon))
    parts, found, start = "", {}, 0
    while start < len(words):
        runs = (words[start : start + count] for count in range(longest, 0, -1))
        run = next((run for run in runs if run in lexicon), words[start : start + 1])
        meaning = lexicon.get(run, PARTS.get(run[0], "w"))
        if isinstance(meaning, Mention):
            found[len(parts)], meaning = meaning, "T"
        parts, start = parts + meaning, start + len(run)
    denied = {place for match in DENIED.finditer(parts) for place in range(*match.span())}
    return [mention._replace(is_denied=place in denied) for place, mention in found.items()]


def _lexicon(phrases: Phrases, questions: Questions) -> dict[Tokens, Mention | str]:
    """A later entry overrules an earlier one."""
    things = [(name, word) for name, words in questions.words.items() for word in words]
    things += [(Label.OBSTACLE, word) for word in questions.obstacles]
    things += [(NAME_BY_TEXT[text], word) for text, word in phrases.names.items()]
    lexicon: dict[Tokens, Mention | str] = {
        tokens(word + ending): Mention(name, word, False)
        for ending in ("es", "s", "")
        for name, word in things
    }
    grammar = questions.grammar
    for part, entries in (
        ("w", [*grammar.idioms, *map(phrases.distance, range(12))]),  # such as "three steps"
        ("N", grammar.denials),
        ("A", grammar.absences),
        ("a", grammar.articles),
        (".", grammar.breaks),
    ):
        lexicon |= dict.fromkeys(map(tokens, entries), part)
    return lexicon
