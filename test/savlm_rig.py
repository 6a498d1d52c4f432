"""Tiny real architectures, and a toy world: a pole on one side, and a goal on either."""

import json

import numpy as np
import torch
import transformers as hf
import yaml
from tokenizers import ByteLevelBPETokenizer

from walkguide_ros.cli.main import main
from walkguide_ros.guidance.decision import Descriptions
from walkguide_ros.io.pictures import write_png
from walkguide_ros.perception.labels import Label
from walkguide_ros.vlm.savlm.files import processor_class
from walkguide_ros.vlm.savlm.format import compose, query

GOALS = {"left": (0.25, 0.5), "right": (0.75, 0.5)}
CONTROLS = ["<end_of_utterance>", "<image>", "<fake_token_around_image>", "<global-img>", "<video>"]
TEMPLATE = (
    "User: {% for part in messages[0].content %}{{ part.text or '<image>' }}{% endfor %}"
    "<end_of_utterance>Assistant:"
)
SIZES = {"hidden_size": 48, "intermediate_size": 96, "num_attention_heads": 4}
VISION = SIZES | {"image_size": 32, "patch_size": 8}


def labels(pole):
    mask = np.full((36, 64), Label.SIDEWALK, np.uint8)
    mask[:, 8:24] = Label.POLE
    return mask if pole == "left" else mask[:, ::-1].copy()


def picture(pole, seed=0):
    colours = np.where(labels(pole)[..., None] == Label.POLE, (200, 30, 30), (90, 90, 90))
    return (colours + np.random.default_rng(seed).integers(0, 30, colours.shape)).astype(np.uint8)


def answer(pole, side):
    is_clear = pole != side
    beside = [f"Pole {one}." if is_clear and pole == one else "Nothing." for one in GOALS]
    path, advice = ("Clear.", "Go.") if is_clear else ("Pole.", "Stop.")
    return compose(Descriptions(f"To the {side}.", *beside, path, advice), is_clear, [])


def conversation(image, pole, side):
    turns = [("human", f"<image>\n{query(GOALS[side])}"), ("gpt", answer(pole, side))]
    return {"image": image, "conversations": [{"from": who, "value": text} for who, text in turns]}


def write_data(folder):
    rows = []
    for number, pole in enumerate([*GOALS] * 2):
        for part, pixels in (("images", picture(pole, number)), ("masks", labels(pole))):
            (folder / part).mkdir(exist_ok=True, parents=True)
            write_png(folder / part / f"{number}.png", pixels)
        rows += [conversation(f"images/{number}.png", pole, side) for side in GOALS]
    (folder / "sait.json").write_text(json.dumps(rows))
    return folder / "sait.json"


def write_base(folder, architecture, vision_layers=1):
    vision = VISION | {"num_hidden_layers": vision_layers}
    torch.manual_seed(0)
    pieces = ByteLevelBPETokenizer()
    texts = [answer(pole, side) + query(GOALS[side]) for pole in GOALS for side in GOALS]
    pieces.train_from_iterator(texts, 400, 1, False, CONTROLS)
    tokenizer = hf.PreTrainedTokenizerFast(
        tokenizer_object=pieces._tokenizer, eos_token=CONTROLS[0]
    )
    text = SIZES | {"num_hidden_layers": 2, "num_key_value_heads": 2, "initializer_range": 0.08}
    text |= {"vocab_size": len(tokenizer) + 8, "pad_token_id": 0}
    if architecture == "idefics3":
        config = hf.Idefics3Config(
            vision_config=vision, text_config=text, image_token_id=1, scale_factor=2, pad_token_id=0
        )
        pictures = hf.Idefics3ImageProcessorPil(max_image_size={"longest_edge": 32})
        options = {"image_seq_len": 4}
    else:
        grids = [[32, 32], [32, 64], [64, 32], [64, 64]]
        config = hf.LlavaOnevisionConfig(
            vision_config=vision | {"model_type": "siglip_vision_model", "vision_use_head": False},
            text_config=text | {"model_type": "qwen2"},
            image_token_index=1,
            image_grid_pinpoints=grids,
            vision_aspect_ratio="anyres_max_2",
        )
        pictures = hf.LlavaOnevisionImageProcessorPil(
            size={"height": 32, "width": 32}, image_grid_pinpoints=grids
        )
        options = {"num_image_tokens": 16, "vision_feature_select_strategy": "full"}
        options |= {"vision_aspect_ratio": "anyres_max_2"}
    hf.AutoModelForImageTextToText.from_config(config).save_pretrained(folder)
    processor = processor_class(config)(pictures, tokenizer, chat_template=TEMPLATE, **options)
    processor.save_pretrained(folder)
    return folder


def train(data, out, recipe, *options):
    out.mkdir(exist_ok=True)
    (out / "recipe.yaml").write_text(yaml.safe_dump(recipe))
    arguments = [data, "--recipe", out / "recipe.yaml", "--out", out, "--workers", 0, *options]
    return main(["train", "savlm", *map(str, arguments)])
