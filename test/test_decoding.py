"""The decoding loop, on a real tokenizer and a tiny language model."""

import re

import numpy as np
import pytest
import torch
from llguidance import LLMatcher
from llguidance.hf import from_tokenizer
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM

from walkguide_ros.errors import WalkguideError
from walkguide_ros.vlm.answers import Cancelled
from walkguide_ros.vlm.decoding import ANYTHING, decode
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


def answers(stepper, words, prompts, grammar=None, most_tokens=200, **options):
    tokenizer, vocabulary = words
    matcher = LLMatcher(vocabulary, grammar or LLMatcher.grammar_from_regex(FORM))
    inputs = tokenizer(prompts, padding=True, return_tensors="pt")
    return decode(stepper, inputs, matcher, tokenizer.eos_token_id, most_tokens, **options)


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
