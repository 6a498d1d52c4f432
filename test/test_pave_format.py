import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llguidance import LLMatcher
from llguidance.hf import from_tokenizer
from transformers import AutoTokenizer

from walkguide_ros.errors import WalkguideError
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm.decoding import Rules, Step, decode
from walkguide_ros.vlm.walkgpt.classes import Classes
from walkguide_ros.vlm.walkgpt.format import SEG, TOKENS, Mention, compose, grammar, parse

CLASSES = Classes.read()
FOOTWAY, POLE = Mention("footway", True, 1.4), Mention("pole", False, 12)
ANSWER = (
    "<assessment>Look.</assessment>Accessible:<p>footway</p><SEG>Harmful:<p>pole</p><SEG>"
    "<distance> footway 1.4 m pole 12 m</distance>"
)


@pytest.fixture(scope="module")
def tokenizer():
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    tokenizer.add_tokens(list(TOKENS), special_tokens=True)
    return tokenizer


@pytest.fixture(scope="module")
def matcher(tokenizer):
    return LLMatcher(from_tokenizer(tokenizer), grammar(CLASSES), log_level=0)


class Scripted:
    def __init__(self, logits_at):
        self.logits_at, self.place = logits_at, 0

    def prefill(self, _):
        return self.logits_at(0)[None]

    def step(self, tokens, scored):
        self.place += len(tokens[0])
        return Step(self.logits_at(self.place)[None, None], np.zeros((1, len(tokens[0]), 1)))


def test_an_answer_is_composed_and_read_back():
    assert compose("Look.", [FOOTWAY, POLE]) == ANSWER
    assert parse(ANSWER) == ("Look.", (FOOTWAY, POLE))
    assert parse(compose("I see no door.")) == ("I see no door.", ())


@pytest.mark.parametrize(
    ("metres", "read"), [(0.01, 0.1), (2.34, 2.3), (9.96, 10), (12.6, 13), (500, 99), (None, None)]
)
def test_distances_are_rounded_and_bounded(metres, read):
    assert parse(compose("A.", [POLE._replace(distance=metres), FOOTWAY])).mentions == (
        POLE._replace(distance=read),
        FOOTWAY,
    )


def test_tags_in_an_assessment_are_no_tags():
    assert parse(compose("A <p>van</p><SEG>\n</assessment> > b", [POLE])) == ("A van b", (POLE,))


@given(st.lists(st.sampled_from([*TOKENS, "pole", " 1.2 m", "Harmful:", "9", "<", " ? m"])))
def test_any_text_is_read_with_a_mention_for_each_mask(pieces):
    text = "<assessment></assessment>" + "".join(pieces)
    assert len(parse(text).mentions) == text.partition("<distance>")[0].count(SEG)


@pytest.mark.parametrize("count", [0, 1, 2, 5, 15])
def test_decoding_yields_the_tokens_that_training_sees(tokenizer, matcher, count):
    random = np.random.default_rng(count)
    names = [CLASSES.names[place] for place in sorted(random.choice(15, count, replace=False))]
    mentions = [Mention(name, CLASSES.is_accessible(name), random.uniform(0, 20)) for name in names]
    taught = tokenizer.encode(compose("The way ahead looks clear.", mentions))
    wanted = np.array([*taught, tokenizer.eos_token_id])
    model = Scripted(lambda place: 1.0 * (np.arange(len(tokenizer)) == wanted[place]))
    assert decode(model, None, Rules(matcher, tokenizer.eos_token_id, 999))[0].tokens == taught


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<p>pole", "<p>dragon"),
        ("<p>pole</p><SEG>", "<p>pole</p><SEG><p>pole</p><SEG>"),
        ("<p>pole</p><SEG>", "<p>pole</p><SEG><p>wall</p><SEG>"),
        ("Harmful:", ""),
        (" pole 12 m", ""),
        (" pole 12 m", " pole 12 m person 3.0 m"),
        ("12 m", "? m"),
        ("Look.", "word " * 200),
    ],
)
def test_the_grammar_refuses_what_is_never_taught(tokenizer, matcher, old, new):
    def accepts(text):
        copy = matcher.deep_copy()
        return copy.consume_tokens(tokenizer.encode(text)) and copy.is_accepting()

    assert accepts(ANSWER) and not accepts(ANSWER.replace(old, new))


def test_a_model_that_babbles_still_ends_with_a_whole_answer(tokenizer, matcher):
    random, is_end = np.random.default_rng(0), np.arange(len(tokenizer)) == tokenizer.eos_token_id
    model = Scripted(lambda _: random.random(len(tokenizer)) - is_end)
    (answer,) = decode(model, None, Rules(matcher, tokenizer.eos_token_id, 999))
    mentions = parse(tokenizer.decode(answer.tokens)).mentions
    assert len(answer.tokens) < 999 and mentions
    assert all(one.name in CLASSES.names and one.distance for one in mentions)


def test_the_shipped_classes_cover_all_but_sky_and_follow_the_policy(tmp_path):
    assert [label for label in Label if not CLASSES.name(label)] == [Label.UNLABELED, Label.SKY]
    assert CLASSES.accessible == ["footway", "tactile paving"]
    kinds = dict.fromkeys(["road", "crosswalk", "kerb", "stairs", "rough", "drop"], ())
    (tmp_path / "policy").write_text(json.dumps({"version": 1, "footway": ["terrain"], **kinds}))
    assert Classes.read(policy=str(tmp_path / "policy")).names[0] == "soft ground"


@pytest.mark.parametrize(
    ("classes", "message"),
    [
        ({"a": ["pole"], "b": ["pole"]}, "listed twice"),
        ({"a": ["pol"]}, "did you mean 'pole'"),
        ({'a" <SEG>': ["pole"]}, "pattern"),
    ],
)
def test_a_bad_class_list_is_refused(tmp_path, classes, message):
    (tmp_path / "list").write_text(json.dumps({"version": 1, "least_area": 0, "classes": classes}))
    with pytest.raises(WalkguideError, match=message):
        Classes.read(tmp_path / "list")
