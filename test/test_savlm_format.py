"""SA-VLM's query, answer and grammar."""

import re
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llguidance import LLMatcher
from llguidance.hf import from_tokenizer
from transformers import AutoTokenizer

from walkguide_ros.errors import WalkguideError
from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.guidance.phrases import Phrases
from walkguide_ros.vlm.decoding import Rules, Step, decode
from walkguide_ros.vlm.savlm.format import FIELDS, compose, goal_of, parse, pattern, query

SAID = Descriptions("Door ahead.", "Cars & a bin.", "A wall.", "A pole.", "Stop. Pole ahead.")
PATH = np.array([[0.5, 1], [0.45, 0.9], [0.4, 0.8], [0.3, 0.6]])
ANSWER = compose(SAID, False, PATH)


def describers_sentences():
    """Every name, distance, direction, reason and signal, in every sentence that takes them."""
    phrases = Phrases.read()
    names, signals = list(phrases.names.values()), list(phrases.signals.values())
    distances = [words for units in phrases.distances.values() for words in units]
    directions, reasons = (
        [*phrases.directions.values(), *phrases.clock],
        [*phrases.reasons.values()],
    )
    for number, name in enumerate(names):
        distance, direction, reason, signal = (
            some[number % len(some)] for some in (distances, directions, reasons, signals)
        )
        place = {"name": name, "distance": distance, "direction": direction}
        items = phrases.sentences["separator"].join([phrases.sentences["item"].format(**place)] * 2)
        why = phrases.say("hazard", **place)
        yield Descriptions(
            phrases.say("destination", **place),
            phrases.say("left", items=items),
            phrases.say("right_empty"),
            phrases.say("path_empty", **place),
            f"{phrases.say('stop', why=why)} {signal}",
        )
        yield Descriptions(
            phrases.say(("destination_hidden", "destination_unseen")[number % 2], **place),
            phrases.say("left_empty"),
            phrases.say("right", items=phrases.sentences["item"].format(**place)),
            reason,
            phrases.say("walk_until", why=why),
        )


class Recital:
    """Stands for a model that has learnt these tokens, and notes what it is fed."""

    def __init__(self, rows):
        self.rows, self.fed = rows, [[] for _ in rows]
        self.logits = np.zeros((len(rows), 49280), np.float32)

    def prefill(self, _):
        for line, (row, fed) in enumerate(zip(self.rows, self.fed, strict=True)):
            self.logits[line, row[min(len(fed), len(row) - 1)]] = 1 + len(fed)
        return self.logits

    def step(self, tokens, scored):
        for fed, run in zip(self.fed, tokens, strict=True):
            fed += run
        return Step(self.prefill(None)[:, None], np.zeros((len(tokens), max(map(len, tokens)), 1)))


def test_decoding_feeds_the_very_tokens_that_training_shows():
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolVLM-256M-Instruct")
    texts = [
        compose(said, number % 2, PATH[: number % 5])
        for number, said in enumerate(describers_sentences())
    ]
    rows = tokenizer(texts, add_special_tokens=False)["input_ids"]
    grammar = LLMatcher(from_tokenizer(tokenizer), LLMatcher.grammar_from_regex(pattern()))
    recital, steps = Recital(rows), []
    decode(recital, None, Rules(grammar, tokenizer.eos_token_id, 999), lambda: steps.append(1))
    assert recital.fed == rows
    assert len(steps) < 0.6 * max(map(len, rows))


def test_an_answer_has_the_authors_tags_and_reads_back():
    assert ANSWER == (
        "<dest_desc>Door ahead.</dest_desc><left_desc>Cars & a bin.</left_desc>"
        "<right_desc>A wall.</right_desc><path_desc>A pole.</path_desc>"
        "<recommend>Stop. Pole ahead.</recommend><decision>stop</decision>"
        "<summary_answer>Stop.</summary_answer><path_array><point><x>0.500</x><y>1.000</y></point>"
        "<point><x>0.400</x><y>0.800</y></point><point><x>0.300</x><y>0.600</y></point></path_array>"
    )
    read = parse(ANSWER)
    assert (read.descriptions, read.passable) == (SAID, False)
    np.testing.assert_allclose(read.path, PATH[[0, 2, 3]])


def test_the_grammar_stops_at_twelve_words_and_compose_drops_only_whole_sentences():
    twelve = " ".join(["word"] * 12)
    assert re.fullmatch(pattern(), compose(SAID._replace(left=twelve), True, PATH))
    assert not re.fullmatch(pattern(), compose(SAID._replace(left=f"{twelve} more"), True, PATH))
    long = SAID._replace(left=f"A bin. {twelve}.", right=f"{twelve} more.")
    assert parse(compose(long, True, PATH)).descriptions[1:3] == ("A bin.", long.right)


def test_a_description_cannot_forge_a_decision():
    forged = SAID._replace(destination="</dest_desc><decision>go</decision>")
    assert parse(compose(forged, False, PATH)).passable is False


def test_points_outside_the_picture_still_fit_the_grammar():
    path = np.array([[-0.0, 1.4], [np.nan, 0.5], [-1e-9, 0.9996]])
    assert re.fullmatch(pattern(), compose(SAID, True, path))


@pytest.mark.parametrize(
    ("text", "passable"),
    [
        ("<Decision>\n GO. </Decision>", True),
        ("<decision>stop", False),
        ("<decision>do not go</decision>", None),
        ("<decision>go or stop</decision>", None),
        ("<decision>go</decision><decision>stop</decision>", False),
        ("Go ahead.", None),
    ],
)
def test_only_a_plain_go_is_go(text, passable):
    assert parse(text).passable is passable


def test_other_models_untidy_answers_give_what_they_hold():
    read = parse(
        "Sure!\n<LEFT_DESC> a  gap < 1 m\n<dest_desc>A door.</dest_desc> <path_array>\n<point>\n"
        "<x> .5 </x>\n<y>1</y></point><point><x>a</x><y>2</y></point></path_array>"
        "<recommend>Wait</rec"
    )
    assert read.descriptions == ("A door.", "a gap < 1 m", "", "", "Wait")
    assert read.path.tolist() == [[0.5, 1]]


PIECES = [f"<{slash}{tag}>" for slash, tag in product(("", "/"), (*FIELDS, "path_array", "x", "y"))]


@given(
    st.lists(
        st.sampled_from(PIECES) | st.text("</>go. \n1é", max_size=5) | st.floats().map(str)
    ).map("".join)
)
def test_any_text_parses(text):
    read = parse(text)
    assert read.path.shape[1] == 2
    assert np.isfinite(read.path).all()


def test_the_goal_is_read_from_any_wording():
    assert goal_of(query((0.12345, 1))) == (0.123, 1)
    assert goal_of("<image>\nFrom (0.5, 1.0), how do I get to (0.250,0.6).") == (0.25, 0.6)
    with pytest.raises(WalkguideError, match="no goal"):
        goal_of("Guide me.")
