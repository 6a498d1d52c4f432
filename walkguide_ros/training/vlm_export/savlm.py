"""SA-VLM: its graphs with the adapter merged, and again without it for chats."""

from typing import Any

import numpy as np
import torch

from walkguide_ros.training.vlm_export import vision
from walkguide_ros.training.vlm_export.graph import unsupported
from walkguide_ros.training.vlm_export.language import check_language, language_graph
from walkguide_ros.training.vlm_export.writer import Writer
from walkguide_ros.vlm.compiled.folder import SavlmManifest, language_file, vision_file
from walkguide_ros.vlm.savlm.format import PICTURE, Frame
from walkguide_ros.vlm.savlm.in_torch import TorchNetwork
from walkguide_ros.vlm.savlm.prompts import Prompter


@torch.no_grad()
def write_savlm(name: str, writer: Writer) -> None:
    network = TorchNetwork(name, device=torch.device("cpu"), dtype=torch.float32)
    model, prompter, has_base = network.model, network.prompter, network.adapter is not None
    config, pictures, decoder = (
        model.config,
        prompter.processor.image_processor,
        model.get_decoder(),
    )
    vision.check_vision(config)
    check_language(decoder.config)
    if has_base:
        _check_adapter(network)
    for is_base in (False, True)[: 1 + has_base]:
        network.switch(is_tuned=not is_base)
        writer.graph(language_file(is_base), language_graph(decoder))
        for number, graph in enumerate(vision.vision_graphs(model, pictures)):
            writer.graph(vision_file(number, is_base), graph)
    writer.vocabulary(
        network.tokens,
        model.get_input_embeddings().weight,
        model.get_output_embeddings().weight,
        newline=getattr(model.model, "image_newline", torch.zeros(decoder.config.hidden_size)),
    )
    tiling = vision.tiling_of(config, pictures)
    writer.finish(
        SavlmManifest,
        decoder,
        tiling.most_features(vision.features_a_tile(config, tiling.side)),
        kind="savlm",
        end_token=network.tokens.end,
        form=network.form,
        is_constrained=network.is_constrained,
        has_base=has_base,
        tiling=tiling,
        vision_graphs=number + 1,
        frames={
            "narrate": _frame(prompter, network.form.goal_first),
            "chat": _frame(prompter, False),
            "blind": prompter.blind_frame(),
        },
    )


def _check_adapter(network: Any) -> None:
    """The two sets of graphs share one vocabulary, and are written from merged weights."""
    model, (config,) = network.model, network.adapter.peft_config.values()
    ends = type(model.get_input_embeddings()), type(model.get_output_embeddings())
    if config.modules_to_save or any(end.__module__.startswith("peft") for end in ends):
        raise unsupported("an adapter that replaces layers, or tunes the embeddings or the head")


def _frame(prompter: Prompter, words_first: bool) -> Frame:
    _, (frame,) = prompter.look([np.zeros((64, 64, 3), np.uint8)], words_first)

    def marked(ids: list[int]) -> list[int]:
        places = np.flatnonzero(np.equal(ids, prompter.picture_token))
        return [*ids[: places[0]], PICTURE, *ids[places[-1] + 1 :]] if len(places) else ids

    return Frame(marked(frame.before), frame.space, marked(frame.after))
