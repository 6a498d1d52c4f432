"""Tiny real bases for WalkGPT, and a PAVE dataset of coloured blocks."""

import json

import numpy as np
import torch
import yaml
from tokenizers import ByteLevelBPETokenizer
from transformers import (
    Dinov2Config,
    Dinov2Model,
    LlamaConfig,
    LlamaForCausalLM,
    PreTrainedTokenizerFast,
    SamConfig,
    SamModel,
)

from walkguide_ros.files import read_yaml, shipped
from walkguide_ros.io.pictures import write_png
from walkguide_ros.perception.labels import Label

CLASSES = {
    "version": 1,
    "least_area": 0.005,
    "classes": {"footway": ["sidewalk"], "pole": ["pole"], "person": ["pedestrian"]},
    "accessible": ["footway"],
}
COLOURS = {Label.SKY: (90, 140, 250), Label.SIDEWALK: (120, 120, 120)}
COLOURS |= {Label.POLE: (250, 30, 30), Label.PEDESTRIAN: (30, 220, 30)}
SCENES = [
    {Label.POLE: (6, 2.5)},
    {Label.PEDESTRIAN: (60, 4.0)},
    {Label.POLE: (66, 7.5), Label.PEDESTRIAN: (12, 1.5)},
    {},
]
"""Each thing's left edge in pixels, and its distance."""
AHEAD, WHERE = "What is ahead?", "Where is the pole?"
TEXT = (
    "Question: what is ahead? where is the pole? Answer: Look. Here. None. "
    "Accessible:footway Harmful:pole:person footway pole person m ?"
)


def write_bases(folder):
    torch.manual_seed(0)
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator([TEXT], min_frequency=1, special_tokens=["<s>", "</s>"])
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=pieces._tokenizer, bos_token="<s>", eos_token="</s>"
    )
    tokenizer.save_pretrained(folder / "llama")
    sizes = {"hidden_size": 48, "num_attention_heads": 2, "num_hidden_layers": 2}
    llama = LlamaConfig(
        vocab_size=len(tokenizer), intermediate_size=96, initializer_range=0.15, **sizes
    )
    LlamaForCausalLM(llama).save_pretrained(folder / "llama")
    dino = Dinov2Config(image_size=32, patch_size=4, **sizes)
    Dinov2Model(dino).save_pretrained(folder / "dinov2")
    vision = {"output_channels": 32, "num_pos_feats": 16, "global_attn_indexes": [1], **sizes}
    sam = SamConfig(
        vision_config={"image_size": 64, "patch_size": 4, "window_size": 4, **vision},
        prompt_encoder_config={"hidden_size": 32},
        mask_decoder_config={"hidden_size": 32, "mlp_dim": 256, "iou_head_hidden_dim": 32},
    )
    sam.vision_config.initializer_range = 0.02
    SamModel(sam).save_pretrained(folder / "sam")


def model_values(bases, encoder="dinov2"):
    return {
        "encoder": {"kind": encoder, "name": str(bases / encoder), "width": 32, "height": 16},
        "projector": {"width": 32, "heads": 2, "widen": 1, "queries": [2, 2, 2, 1], "side": 3},
        "language": {"name": str(bases / "llama"), "adapted": ["q_proj", "v_proj", "down_proj"]},
        "visual_width": 32,
        "bank": 2,
    }


def write_recipe(path, bases):
    """The shipped small recipe's stages, on the tiny bases."""
    recipe = read_yaml(shipped("config/walkgpt/small.yaml"))
    recipe |= {"model": model_values(bases), "decoder": str(bases / "sam"), "precision": "fp32"}
    recipe |= {"cache": "features", "relight": False}
    for stage in "pretrain", "finetune":
        recipe[stage] |= {"steps": 2, "batch": 6, "rate": 1e-2, "workers": 0, "dropout": 0}
    path.write_text(yaml.safe_dump(recipe))


def scene(things):
    labels = np.full((48, 96), Label.SKY, np.uint8)
    labels[30:] = Label.SIDEWALK
    for label, (left, _) in things.items():
        labels[6:36, left : left + 24] = label
    rgb = np.zeros((*labels.shape, 3), np.uint8)
    for label, colour in COLOURS.items():
        rgb[labels == label] = colour
    return rgb, labels


def write_rows(folder):
    folder.mkdir()
    (folder / "classes.yaml").write_text(yaml.safe_dump(CLASSES, sort_keys=False))
    rows = []
    for number, things in enumerate(SCENES):
        files = {"picture": f"{number}.png", "mask": f"{number}.mask.png"}
        for file, pixels in zip(files.values(), scene(things), strict=True):
            write_png(folder / file, pixels)
        depth = {int(label): metres for label, (_, metres) in things.items()}
        pole = {label: metres for label, metres in depth.items() if label == Label.POLE}
        common = {"session": ".", "index": str(number), **files}
        rows += [
            {**common, "question": AHEAD, "assessment": "Look.", "depth": {3: 1.0, **depth}},
            {
                **common,
                "question": WHERE,
                "assessment": "Here." if pole else "None.",
                "depth": pole,
            },
        ]
    (folder / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
