"""The decoding loop, on a real tokenizer and a tiny language model."""

import re

import numpy as np
import pytest
import torch
from llguidance import LLMatcher
from llguidance.hf import from_tokenizer
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM

from walkguide_ros.errors import WalkguideError
from walkguide_ros.vlm.answers import Cancelled, unwatched
from walkguide_ros.vlm.decoding import ANYTHING, Rules, decode
from walkguide_ros.vlm.drafts import Drafts
from walkguide_ros.vlm.torch_stepper import TorchStepper

FORM = r"<left_desc>[a-z ]{1,30}</left_desc><decision>(go|stop)</decision>"
PROMPTS = ["Where?", "What lies on the left of the path?", "Is it clear"]


@pytest.fixture(scope="module")
def words():
    tokenizer = AutoTokenizer.from_pretrained(
        "HuggingFaceTB/SmolLM2-135M-Instruct", padding_side="left"
    )
    return tokenizer, from_tokenizer(tokenizer)


@pytest.fixture
def model():
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    config = LlamaConfig(vocab_size=49152, num_hidden_layers=2, initializer_range=0.5, **sizes)
    return LlamaForCausalLM(config).eval()


def answers(stepper, words, prompts, grammar=None, most_tokens=200, watch=unwatched, **rules):
    tokenizer, vocabulary = words
    matcher = LLMatcher(vocabulary, grammar or LLMatcher.grammar_from_regex(FORM))
    inputs = tokenizer(prompts, padding=True, return_tensors="pt")
    return decode(
        stepper, inputs, Rules(matcher, tokenizer.eos_token_id, most_tokens, **rules), watch
    )


def test_a_model_that_knows_nothing_still_answers_in_the_format(model, words):
    for answer in answers(TorchStepper(model), words, PROMPTS):
        assert re.fullmatch(FORM, words[0].decode(answer.tokens))


def test_answers_side_by_side_equal_answers_alone_and_one_plain_pass(model, words):
    together = answers(TorchStepper(model), words, PROMPTS)
    for prompt, answer in zip(PROMPTS, together, strict=True):
        assert answers(TorchStepper(model), words, [prompt])[0].tokens == answer.tokens
        whole = torch.tensor([words[0].encode(prompt) + answer.tokens])
        with torch.no_grad():
            states = model.model(whole).last_hidden_state[0, -len(answer.tokens) :]
        np.testing.assert_allclose(answer.hidden, states, atol=1e-3)


def test_free_text_is_what_transformers_generates(model, words):
    (answer,) = answers(TorchStepper(model), words, PROMPTS[:1], ANYTHING, most_tokens=6)
    inputs = words[0](PROMPTS[:1], return_tensors="pt")
    expected = model.generate(**inputs, max_new_tokens=6, do_sample=False)[0, -6:]
    assert answer.tokens == expected.tolist()


def test_forced_tokens_take_no_steps_of_their_own(model, words):
    steps = []
    (answer,) = answers(TorchStepper(model), words, PROMPTS[:1], watch=lambda: steps.append(1))
    assert len(steps) <= len(answer.tokens) - 6


@pytest.mark.parametrize("wrong_every", [1, 3, 1000])
def test_no_draft_changes_an_answer_and_right_ones_save_steps(model, words, wrong_every):
    plain_steps, steps = [], []
    plain = answers(TorchStepper(model), words, PROMPTS, watch=lambda: plain_steps.append(1))

    def draft(tokens):
        whole = next(one.tokens for one in plain if one.tokens[: len(tokens)] == tokens)
        spoilt = [81 if (at + 1) % wrong_every == 0 else one for at, one in enumerate(whole)]
        return spoilt[len(tokens) :][:6]

    drafted = answers(
        TorchStepper(model), words, PROMPTS, watch=lambda: steps.append(1), draft=draft
    )
    for ours, expected in zip(drafted, plain, strict=True):
        assert ours.tokens == expected.tokens
        np.testing.assert_allclose(ours.hidden, expected.hidden, atol=1e-3)
    assert (len(steps) < len(plain_steps)) == (wrong_every > 1)


def test_an_answer_ends_once_no_more_of_it_is_wanted(model, words):
    (whole,) = answers(TorchStepper(model), words, PROMPTS[:1])
    (part,) = answers(
        TorchStepper(model), words, PROMPTS[:1], follow=lambda so_far: len(so_far) < 7
    )
    assert 7 <= len(part.tokens) < len(whole.tokens)
    assert part.tokens == whole.tokens[: len(part.tokens)]


def test_a_draft_follows_the_longest_match_and_the_hint_among_equals():
    drafts = Drafts()
    drafts.remember([1, 2, 3, 4])
    draft = drafts.drafter([9, 2, 7, 8, 6, 5])
    assert draft([1, 2]) == [3, 4] and draft([5, 2]) == [7, 8, 6]
    assert draft([10, 11, 12, 10]) == [11, 12, 10] and draft([99]) == draft([]) == []


def test_a_cancelled_answer_stops_computing(model, words):
    passes = []
    model.register_forward_hook(lambda *_: passes.append(1))

    def watch():
        if len(passes) == 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        answers(TorchStepper(model), words, PROMPTS, watch=watch)
    assert len(passes) == 2


def test_a_broken_model_is_an_error_and_not_an_answer(model, words):
    torch.nn.init.constant_(model.lm_head.weight, float("nan"))
    with pytest.raises(WalkguideError, match="not a number"):
        answers(TorchStepper(model), words, PROMPTS)


def test_outputs_beyond_the_tokenizer_are_never_chosen(model, words):
    model.lm_head = torch.nn.Linear(32, 49152 + 200)
    model.lm_head.bias.data[-1] = 1000
    (answer,) = answers(TorchStepper(model), words, PROMPTS[:1])
    assert re.fullmatch(FORM, words[0].decode(answer.tokens))
