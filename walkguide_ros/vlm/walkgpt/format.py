"""WalkGPT's answer as text: its structured tokens, its grammar, writing it and reading it.

<assessment>The way ahead is blocked.</assessment>Accessible:<p>footway</p><SEG>Harmful:<p>pole</p>
<SEG><distance> footway 1.4 m pole 12 m</distance>
"""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from walkguide_ros.vlm.walkgpt.classes import Classes

SEG = "<SEG>"
TOKENS = ("<assessment>", "</assessment>", "<p>", "</p>", SEG, "<distance>", "</distance>")
"""Each is one special token of the language model."""
HEADINGS = {True: "Accessible:", False: "Harmful:"}
LONGEST_ASSESSMENT = 600
"""In characters."""
NEAREST, FARTHEST = 0.1, 99
NUMBER = r"0\.[1-9]|[1-9]\.[0-9]|[1-9][0-9]"
UNKNOWN = "?"
"""Stands for a distance in training alone. The grammar asks for a number, which the model has
learnt from the other rows."""


class Mention(NamedTuple):
    name: str
    accessible: bool
    distance: float | None = None


class Answer(NamedTuple):
    assessment: str
    mentions: tuple[Mention, ...] = ()
    """One for each `<SEG>`, in order."""


def plain(text: str) -> str:
    """On one line, and with nothing that could be taken for a tag."""
    return " ".join(re.sub(r"</?\w+>|[<>\x00-\x1f]", " ", text).split())


def compose(assessment: str, mentions: Sequence[Mention] = ()) -> str:
    """`mentions` are written in the order given, which the grammar wants to be `Classes.names`."""
    text = f"<assessment>{plain(assessment)}</assessment>"
    for number, mention in enumerate(mentions):
        if number == 0 or mention.accessible != mentions[number - 1].accessible:
            text += HEADINGS[mention.accessible]
        text += f"<p>{mention.name}</p>{SEG}"
    distances = "".join(f" {name} {_number(metres)} m" for name, _, metres in mentions)
    return f"{text}<distance>{distances}</distance>" if mentions else text


def _number(metres: float | None) -> str:
    if metres is None:
        return UNKNOWN
    metres = min(max(metres, NEAREST), FARTHEST)
    return f"{metres:.1f}" if round(metres, 1) < 10 else f"{metres:.0f}"


def parse(text: str) -> Answer:
    """Reads what there is of an answer, and never raises."""
    assessment, *rest = re.split("</assessment>|(?=<p>)", text, maxsplit=1)
    features, _, span = "".join(rest).partition("<distance>")
    pairs = re.findall(r"([^\d?]{1,60}) (\d{1,3}(?:\.\d+)?|\?) m\b", span)
    distances = {name.strip(): float(number) for name, number in pairs if number != UNKNOWN}
    mentions, accessible = [], False
    for piece in features.split(SEG)[:-1]:
        heading, _, phrase = piece.rpartition("<p>")
        accessible = HEADINGS[True] in heading or (accessible and HEADINGS[False] not in heading)
        mentions.append(Mention(plain(phrase), accessible, distances.get(plain(phrase))))
    return Answer(plain(assessment), tuple(mentions))


def grammar(classes: Classes) -> str:
    """For llguidance. Each class comes at most once, in order, and has exactly one distance.

    A rule's parameter has a bit for each class that has been named.
    """
    names = classes.names
    first_harmful = sum(map(classes.is_accessible, names))
    rules = [
        "start: <assessment> TEXT </assessment> feature0::0x0",
        rf"TEXT: /[^<>\x00-\x1f]{{1,{LONGEST_ASSESSMENT}}}/",
        f"NUMBER: /{NUMBER}/",
        f'feature{len(names)}::_: "" %if is_zeros(_)',
        "  | <distance> distance0::_ %if not(is_zeros(_))",
        f"distance{len(names)}::_: </distance> %if not(is_zeros(_))",
    ]
    for place, name in enumerate(names):
        accessible = classes.is_accessible(name)
        is_first = f"is_zeros([{0 if accessible else first_harmful}:{place + 1}])"
        named = f"<p> {json.dumps(name)} </p> {SEG} feature{place + 1}::set_bit({place})"
        rules += [
            f"feature{place}::_: feature{place + 1}::_",
            f'  | "{HEADINGS[accessible]}" {named} %if {is_first}',
            f"  | {named} %if not({is_first})",
            f"distance{place}::_: distance{place + 1}::_ %if bit_clear({place})",
            f'  | " {name} " NUMBER " m" distance{place + 1}::_ %if bit_set({place})',
        ]
    return "\n".join(rules)
