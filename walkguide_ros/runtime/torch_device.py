"""Where torch works, and at what precision."""

import torch

NAMES = {torch.bfloat16: "bf16", torch.float32: "fp32"}


def best_device() -> torch.device:
    # cuDNN's attention plans anew for every length of text, which takes longer than it saves.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def precision(device: torch.device) -> torch.dtype:
    """bf16 where it is in the hardware. Emulated, it is slower than fp32."""
    if device.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if is_native else torch.float32


def autocast(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=precision(device) == torch.bfloat16)
