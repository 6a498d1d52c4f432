"""WalkGPT: the encoder with the projector, the language model, and CTP with the mask decoder."""

from pathlib import Path

import torch
from torch import Tensor, nn

from walkguide_ros.training.export import traced
from walkguide_ros.training.vlm_export.graph import OPSET
from walkguide_ros.training.vlm_export.language import check_language, language_graph
from walkguide_ros.training.vlm_export.writer import Writer
from walkguide_ros.vlm.compiled.folder import MASK, SIGHT, WalkgptManifest, language_file
from walkguide_ros.vlm.walkgpt.encoder import unit_range
from walkguide_ros.vlm.walkgpt.model import Model
from walkguide_ros.vlm.walkgpt.torch_network import TorchNetwork


class _Sight(nn.Module):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.encoder, self.neck, self.projector = model.encoder, model.neck, model.projector

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        pixels = self.neck(self.encoder(unit_range(picture.float())))  # TensorRT only casts bytes
        return pixels, self.projector(pixels)


class _Mask(nn.Module):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.ctp, self.decoder = model.ctp, model.decoder

    def forward(self, pixels: Tensor, state: Tensor) -> Tensor:
        return self.decoder(pixels, self.ctp(state))


@torch.no_grad()
def write_walkgpt(name: str, writer: Writer) -> None:
    network = TorchNetwork(Path(name), device=torch.device("cpu"))
    model, words = network.model, network.words
    config, decoder = model.config, model.language.network.get_decoder()
    check_language(decoder.config)
    writer.graph(language_file(), language_graph(decoder))
    writer.vocabulary(words.tokens, *model.language.tables())
    picture = torch.zeros(1, config.encoder.height, config.encoder.width, 3, dtype=torch.uint8)
    sight = traced(_Sight(model), {"picture": picture}, ["pixels", "tokens"], OPSET)
    writer.graph(SIGHT, sight.model)
    inputs = {
        "pixels": torch.zeros(1, *model.encoder.grid, config.visual_width),
        "state": torch.zeros(1, model.language.width),
    }
    writer.graph(MASK, traced(_Mask(model), inputs, ["logits"], OPSET).model)
    writer.finish(
        WalkgptManifest,
        decoder,
        config.projector.side**2,
        kind="walkgpt",
        end_token=words.end,
        start_token=words.start,
        encoder=config.encoder.model_copy(update={"name": Path(config.encoder.name).name}),
        image_tokens=config.projector.side**2,
        classes=network.classes,
        least_confidence=network.least_confidence,
    )
