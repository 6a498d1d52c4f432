"""The Region Alignment Loss: equations 1 to 3."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

TEMPERATURE = 0.07
HARD_NEGATIVES = 8


class RegionAlignment(nn.Module):
    def __init__(self, hidden: int, width: int, region: int) -> None:
        super().__init__()
        self.w_q = nn.Linear(hidden, width, bias=False)
        self.w_k, self.w_v, self.w_o = (nn.Linear(width, width, bias=False) for _ in range(3))
        self._region = region

    def forward(self, states: Tensor, prompts: Tensor, pixels: Tensor, owners: Tensor) -> Tensor:
        """`states` t and `prompts` E are those of M `<SEG>`s, each about one picture, its owner.

        `pixels` are the B x L x C features Z.
        """
        # Equation 1: each <SEG> attends to its own picture.
        q, keys, values = self.w_q(states), self.w_k(pixels), self.w_v(pixels)
        scores = torch.einsum("mld,md->ml", keys.index_select(0, owners), q)
        pi = (scores.float() / math.sqrt(q.shape[-1])).softmax(-1)

        # Equation 2: its top K tokens are the positive region. W_o is linear, so it may come first.
        top, region = pi.topk(min(self._region, pi.shape[1]))
        alpha = top / top.sum(-1, keepdim=True)
        region = region + owners[:, None] * pi.shape[1]
        tokens = self.w_o(values).flatten(0, 1).float()
        positive = (alpha[..., None] * tokens[region]).sum(1)

        # Equation 3: InfoNCE, against the most alike of all the batch's other tokens.
        e, positive, tokens = (
            functional.normalize(one, dim=-1) for one in (prompts.mean(1), positive, tokens)
        )
        with torch.no_grad():
            hardest = (e @ tokens.T).scatter_(1, region, -math.inf).topk(HARD_NEGATIVES).indices
        candidates = torch.cat([positive[:, None], tokens[hardest]], 1)
        logits = (e[:, None] * candidates).sum(-1) / TEMPERATURE
        return -logits.log_softmax(-1)[:, 0].mean()
