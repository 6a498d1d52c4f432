"""Each of the paper's equations, against a value worked out in plain NumPy or by hand."""

import math

import numpy as np
import pytest
import torch
from scipy.special import erf, softmax

from walkguide_ros.training.named_recipes import read_recipe
from walkguide_ros.training.walkgpt.loss import total
from walkguide_ros.training.walkgpt.recipe import Recipe
from walkguide_ros.vlm.walkgpt.alignment import RegionAlignment
from walkguide_ros.vlm.walkgpt.config import ProjectorConfig
from walkguide_ros.vlm.walkgpt.ctp import Ctp
from walkguide_ros.vlm.walkgpt.masks import bce_loss, dice_loss
from walkguide_ros.vlm.walkgpt.msqp import MlpProjector, Msqp


class Plain:
    """A module's weights, all made random so that none can hide, and layers written out."""

    def __init__(self, module):
        torch.manual_seed(0)
        for weight in module.requires_grad_(False).parameters():
            weight.normal_(0, 0.4)
        self.weights = {name: one.double().numpy() for name, one in module.state_dict().items()}

    def linear(self, name, x):
        return x @ self.weights[f"{name}.weight"].T + self.weights.get(f"{name}.bias", 0)

    def norm(self, name, x):
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
        return x * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]

    def mlp(self, name, x):
        x = self.linear(f"{name}.1", self.norm(f"{name}.0", x))
        return self.linear(f"{name}.3", x * (1 + erf(x / math.sqrt(2))) / 2)

    def attend(self, name, queries, bank, heads):
        matrices = np.split(self.weights[f"{name}.in_proj_weight"], 3)
        biases = np.split(self.weights[f"{name}.in_proj_bias"], 3)
        inputs = zip((queries, bank, bank), matrices, biases, strict=True)
        by_head = zip(*(np.split(x @ w.T + b, heads, 1) for x, w, b in inputs), strict=True)
        mixed = [softmax(q @ k.T / math.sqrt(q.shape[1]), 1) @ v for q, k, v in by_head]
        return self.linear(f"{name}.out_proj", np.hstack(mixed))


def unit(x):
    return x / np.linalg.norm(x, axis=-1, keepdims=True)


def test_msqp_gates_four_scales_reads_each_twice_and_pads_to_36():
    msqp = Msqp(5, 7, ProjectorConfig(width=8, heads=2))
    plain, pixels = Plain(msqp), torch.randn(2, 4, 8, 5)
    f = plain.norm("project.1", plain.linear("project.0", pixels[1].double().numpy()))
    outputs = []
    for scale, (high, wide) in enumerate([(1, 1), (2, 2), (4, 4), (4, 8)]):
        bank = f.reshape(4 // high, high, 8 // wide, wide, 8).mean((1, 3)).reshape(-1, 8)
        bank = bank / (1 + np.exp(-plain.mlp("gate.score", bank)))
        o = plain.weights[f"scales.{scale}.queries"]
        for layer in f"scales.{scale}.layers.0", f"scales.{scale}.layers.1":
            o = o + plain.attend(f"{layer}.attention", plain.norm(f"{layer}.norm", o), bank, 2)
            o = o + plain.mlp(f"{layer}.refine", o)
        outputs.append(o)
    assert [len(o) for o in outputs] == [12, 8, 8, 4]
    expected = plain.linear("to_language", np.vstack([*outputs, *[plain.weights["pad"]] * 4]))
    np.testing.assert_allclose(msqp(pixels)[1], expected, atol=1e-4)


def test_the_mlp_in_its_place_gives_a_token_for_each_of_36_parts_of_the_picture():
    projector = MlpProjector(5, 7, ProjectorConfig(width=8, heads=2))
    plain, pixels = Plain(projector), torch.randn(1, 12, 18, 5)
    parts = pixels.numpy().reshape(6, 2, 6, 3, 5).mean((1, 3)).reshape(36, 5)
    np.testing.assert_allclose(projector(pixels)[0], plain.mlp("to_language", parts), atol=1e-4)


def test_ctp_makes_a_biased_bank_of_each_state_at_a_learnt_length():
    ctp = Ctp(10, 6, bank=3)
    plain, states = Plain(ctp), torch.randn(4, 10)
    u = plain.linear("reduce.1", plain.norm("reduce.0", states.numpy()))
    e = plain.mlp("expand", u).reshape(4, 3, 6) + plain.weights["biases"]
    np.testing.assert_allclose(ctp(states), unit(e) * np.exp(plain.weights["log_scale"]), atol=1e-5)


@pytest.mark.parametrize("k", [1, 3, 10])
def test_the_alignment_loss_is_equations_1_to_3(k):
    loss = RegionAlignment(9, 6, region=k)
    plain, owners = Plain(loss), [2, 0, 2, 1]
    states, prompts, pixels = torch.randn(4, 9), torch.randn(4, 2, 6), torch.randn(3, 10, 6)
    z, terms = pixels.numpy(), []
    for t, bank, b in zip(states.numpy(), prompts.numpy(), owners, strict=True):
        pi = softmax(plain.linear("w_k", z[b]) @ plain.linear("w_q", t) / math.sqrt(6))
        top = np.argsort(pi)[-k:]
        mixture = sum(pi[i] / pi[top].sum() * plain.linear("w_v", z[b, i]) for i in top)
        e = unit(bank.mean(0))
        a = e @ unit(plain.linear("w_o", mixture)) / 0.07
        others = [z[c, i] for c, i in np.ndindex(3, 10) if c != b or i not in top]
        r = sorted(e @ unit(plain.linear("w_o", plain.linear("w_v", x))) / 0.07 for x in others)
        terms.append(-math.log(math.exp(a) / (math.exp(a) + sum(map(math.exp, r[-8:])))))
    found = loss(states, prompts, pixels, torch.tensor(owners))
    assert float(found) == pytest.approx(np.mean(terms), rel=1e-4)


def test_the_mask_losses_count_only_known_pixels():
    logits = torch.tensor([[[0.8, 0.4], [0.5, 0.99]]]).logit()
    truth, known = torch.tensor([[[1, 0], [1, 0]]]) > 0, torch.tensor([[[1, 1], [1, 0]]]) > 0
    assert float(dice_loss(logits, truth, known)) == pytest.approx(1 - (2.6 + 1) / (1.7 + 2 + 1))
    assert float(bce_loss(logits, truth, known)) == pytest.approx(-math.log(0.8 * 0.6 * 0.5) / 3)


@pytest.mark.parametrize("name", ["paper-7b", "paper-13b"])
def test_the_papers_recipes_have_equation_5_and_the_settings_of_section_6_1(name):
    recipe = read_recipe(Recipe, "walkgpt", name, {})
    stage, projector = recipe.finetune, recipe.model.projector
    terms = zip(("language", "dice", "bce", "alignment"), torch.tensor([2.0, 3, 5, 7]), strict=True)
    assert float(total(dict(terms), stage.weights)) == pytest.approx(0.2 + 0.15 + 1.75 + 2.1)
    assert (stage.steps, stage.batch, stage.accumulate, stage.rate) == (540, 16, 10, 2e-4)
    assert (projector.width, projector.heads, projector.queries) == (1024, 8, (12, 8, 8, 4))
    assert (recipe.model.encoder.kind, recipe.model.visual_width) == ("sam", 256)
    assert list(recipe.pretrain.trains) == ["projector"]
    assert stage.weights.probes == recipe.pretrain.weights.probes == 0
