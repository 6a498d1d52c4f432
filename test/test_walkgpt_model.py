"""The model's parts on tiny real bases."""

import numpy as np
import pytest
import torch
from transformers import GPT2Config, GPT2LMHeadModel, LlamaForCausalLM, SamModel
from walkgpt_rig import model_values, write_bases

from walkguide_ros.errors import WalkguideError
from walkguide_ros.training.walkgpt.batches import lay_out, pack
from walkguide_ros.training.walkgpt.lessons import Lesson
from walkguide_ros.vlm.walkgpt.config import LanguageConfig, ModelConfig
from walkguide_ros.vlm.walkgpt.format import TOKENS, Mention, compose
from walkguide_ros.vlm.walkgpt.language import Language
from walkguide_ros.vlm.walkgpt.masks import MaskDecoder
from walkguide_ros.vlm.walkgpt.model import Model
from walkguide_ros.vlm.walkgpt.words import IMAGE

POLE, PERSON = Mention("pole", False, 2.5), Mention("person", False)
LESSONS = [
    Lesson(0, "Pole?", compose("None."), ()),
    Lesson(1, "What is ahead?", compose("Look.", [POLE, PERSON]), (1, 2)),
    Lesson(2, "Where is the pole?", compose("Here.", [POLE]), (1,)),
]


@pytest.fixture(scope="module")
def bases(tmp_path_factory):
    write_bases(folder := tmp_path_factory.mktemp("bases"))
    return folder


@pytest.fixture(scope="module")
def model(bases):
    return Model(ModelConfig(**model_values(bases))).requires_grad_(False)


def test_packed_rows_give_equation_4_and_the_seg_states_of_each_text_alone(model):
    language, words, images = model.language, model.words, torch.randn(3, 9, 48)
    batch = {name: torch.from_numpy(one) for name, one in lay_out(LESSONS, words).items()}
    assert len(batch["ids"]) < len(LESSONS)
    embedded = language.embed(batch["ids"], batch["slots"], images)
    states = language(embedded, batch["positions"]).flatten(0, 1)
    loss = language.loss(states[batch["taught"] - 1], batch["ids"].flatten()[batch["taught"]])

    surprises, segs = [], []
    for lesson, image in zip(LESSONS, images, strict=True):
        prompt = words.prompt(lesson.question)
        ids = torch.tensor(prompt + words.answer(lesson.answer))
        alone = language.network.get_input_embeddings()(ids)
        alone[ids == IMAGE] = image
        output = language.network(inputs_embeds=alone[None], output_hidden_states=True)
        chances = output.logits[0].softmax(-1)
        surprises += [
            -np.log(float(chances[at - 1, ids[at]]))
            for at in range(len(prompt), len(ids))
            if "?" not in words.text([int(ids[at])])
        ]
        segs += output.hidden_states[-1][0, ids == words.seg]
    assert float(loss) == pytest.approx(np.mean(surprises), rel=1e-4)
    torch.testing.assert_close(states[batch["segs"]], torch.stack(segs), atol=1e-4, rtol=0)


def test_packed_texts_never_overlap_or_run_over_a_rows_end():
    lengths = np.random.default_rng(0).integers(50, 200, 96).tolist()
    starts, (rows, width) = pack(lengths)
    spans = [range(start, start + length) for start, length in zip(starts, lengths, strict=True)]
    assert len(set().union(*spans)) == sum(lengths) > 0.9 * rows * width
    assert all(span[0] // width == span[-1] // width < rows for span in spans)


def test_tags_typed_into_a_question_stay_text(model):
    words, typed = model.words, "".join(TOKENS) + "</s>"
    spelt = words.prompt(typed)[10:]
    assert max(spelt) < (first := words.tokens.control(TOKENS[0])) and words.end not in spelt
    assert typed.lower() in words.text(spelt)
    assert words.answer("".join(TOKENS))[:-1] == list(range(first, first + 7))


@pytest.mark.parametrize(("question", "cause"), [(" \n", "empty"), ("a" * 2001, "at most 2000")])
def test_an_empty_or_overlong_question_is_refused(model, question, cause):
    with pytest.raises(WalkguideError, match=cause):
        model.words.prompt(question)


def test_the_old_words_keep_their_logits_and_only_the_new_rows_are_ours(model, bases):
    ids, base = torch.tensor([[0, 40, 41, 270]]), LlamaForCausalLM.from_pretrained(bases / "llama")
    torch.testing.assert_close(model.language.network(ids).logits[..., :-7], base(ids).logits)
    rows = [one.shape for name, one in model.parts["language"].items() if "lora" not in name]
    assert rows == [(7, 48)] * 2
    assert "encoder" not in model.parts


@pytest.mark.filterwarnings("ignore:fan_in_fan_out")
def test_another_architecture_with_tied_and_spare_rows_learns_the_new_tokens(tmp_path):
    config = GPT2Config(vocab_size=64, n_embd=16, n_layer=1, n_head=2, n_positions=8)
    GPT2LMHeadModel(config).save_pretrained(tmp_path)
    adapted = LanguageConfig(name=str(tmp_path), adapted=["c_attn"])
    language = Language(adapted, first=60, new=2, dtype=torch.float32)
    ids = torch.tensor([[IMAGE, 5, 60, 61]])
    embedded = language.embed(ids, torch.tensor([0]), torch.randn(1, 1, 16))
    language.loss(language(embedded, torch.arange(4)[None])[0, :-1], ids[0, 1:]).backward()
    rows = [one for name, one in language.named_parameters() if "new_rows" in name]
    assert [bool(one.grad[0].any()) for one in rows] == [True, True]


def test_the_mask_decoder_is_sams_own(bases):
    sam, decoder = SamModel.from_pretrained(bases / "sam"), MaskDecoder(32, (64, 64))
    decoder.start_from(str(bases / "sam"))
    pixels = torch.randn(1, 32, 64, 64)
    point = {"input_points": torch.tensor([[[[9.0, 5]]]]), "input_labels": torch.tensor([[[1]]])}
    with torch.no_grad():
        expected = sam(image_embeddings=pixels, multimask_output=False, **point).pred_masks[0]
        prompts, _ = sam.get_prompt_embeddings(**point)
        found = decoder(pixels.permute(0, 2, 3, 1), prompts[0])
    torch.testing.assert_close(found, expected[0], atol=1e-4 * float(expected.std()), rtol=1e-3)


def test_a_base_that_is_not_there_is_named(bases, tmp_path):
    values = model_values(bases)
    values["encoder"]["name"] = str(tmp_path)
    with pytest.raises(WalkguideError, match=f"cannot load {tmp_path}"):
        Model(ModelConfig(**values))
