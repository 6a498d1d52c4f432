"""Random light and camera faults, applied to a whole batch on the training device."""

import torch
from torch import Tensor
from torch.nn import functional


def relight(rgb: Tensor) -> Tensor:
    """Takes and returns N x 3 x H x W, from 0 to 1."""
    count, size = len(rgb), rgb.shape[2:]

    def uniform(low: float, high: float, channels: int = 1) -> Tensor:
        return torch.empty(count, channels, 1, 1, device=rgb.device).uniform_(low, high)

    def sometimes(chance: float) -> Tensor:
        return (uniform(0, 1) < chance).float()

    def field(rows: int, columns: int, channels: int = 1) -> Tensor:
        noise = torch.randn(count, channels, rows, columns, device=rgb.device)
        return functional.interpolate(noise, size, mode="bilinear", align_corners=True)

    # Paving comes in every colour, so colour alone must not decide.
    shuffled = rgb[:, torch.randperm(3, device=rgb.device)]
    rgb = rgb.lerp(shuffled, sometimes(0.2) * uniform(0.3, 1))
    grey = rgb.mean(1, keepdim=True)
    rgb = grey.lerp(rgb, uniform(0.5, 1.5) * (1 - sometimes(0.05)))

    # Shadows with hard or soft edges, from one slab to dappled leaves, lit by blue sky.
    pattern = field(3, 4) + uniform(0, 1) * field(16, 14) + uniform(0, 0.6) * field(48, 40)
    shade = torch.sigmoid((pattern - uniform(-0.3, 0.8)) * uniform(4, 30)) * sometimes(0.35)
    rgb = rgb * (1 - shade * uniform(0.35, 0.85) * rgb.new_tensor([1, 0.97, 0.88]).view(3, 1, 1))

    rgb = rgb * uniform(0.88, 1.12, 3) * (1 + 0.12 * sometimes(0.3) * field(2, 3, 3))
    day = uniform(-0.3, 0.3) + sometimes(0.25) * uniform(-0.7, 0.6)
    warmth = uniform(-0.4, 0.4) * rgb.new_tensor([1, 0, -1]).view(3, 1, 1)  # blue sky, sodium lamps
    dusk = uniform(-1, -0.4) + warmth + 0.3 * field(3, 4)
    rgb = rgb * torch.where(sometimes(0.05) > 0, dusk, day).exp()
    rgb = rgb + sometimes(0.15) * 0.2 * field(3, 4).relu()  # glare
    rgb = rgb.clamp(0, 1) ** uniform(-0.35, 0.35).exp()

    # Most training pictures are enlarged, and camera frames are shrunk: cover sharper too.
    blurred = functional.avg_pool2d(rgb, 3, 1, 1, count_include_pad=False)
    rgb = rgb.lerp(blurred, sometimes(0.5) * uniform(-1.5, 1))
    shaken = functional.avg_pool2d(rgb, (3, 7), 1, (1, 3), count_include_pad=False)
    rgb = rgb.lerp(shaken, sometimes(0.08))
    return (rgb + torch.randn_like(rgb) * sometimes(0.4) * uniform(0, 0.04)).clamp(0, 1)
