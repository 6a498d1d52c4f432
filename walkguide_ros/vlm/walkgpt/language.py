"""Any transformers causal language model, with LoRA and rows for the structured tokens."""

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModelForCausalLM, AutoTokenizer

from walkguide_ros.runtime.pretrained import fetched, frozen, loading
from walkguide_ros.vlm.tokens import Tokens
from walkguide_ros.vlm.walkgpt.config import LanguageConfig
from walkguide_ros.vlm.walkgpt.format import TOKENS
from walkguide_ros.vlm.walkgpt.words import Words


def open_words(name: str, image_tokens: int) -> tuple[Words, range]:
    """The base's tokenizer with the structured tokens, and the numbers of those that it lacked."""
    tokenizer = fetched(AutoTokenizer, name)
    first, end = len(tokenizer), tokenizer.eos_token_id
    new = range(first, first + tokenizer.add_tokens(list(TOKENS), special_tokens=True))
    start = end if tokenizer.bos_token_id is None else tokenizer.bos_token_id
    return Words(Tokens(tokenizer.backend_tokenizer.to_str(), end), start, image_tokens), new


class _Extended(nn.Module):
    """A frozen table, followed from `first` on by trained rows of our own."""

    def __init__(self, base: nn.Module, first: int, rows: Tensor) -> None:
        super().__init__()
        self.base, self.first, self.new_rows = base, first, nn.Parameter(rows)


class _Embedding(_Extended):
    def forward(self, ids: Tensor) -> Tensor:
        old = self.base(ids.clamp(0, self.first - 1))
        new = functional.embedding((ids - self.first).clamp(min=0), self.new_rows)
        return torch.where(ids[..., None] < self.first, old, new.to(old.dtype))


class _Head(_Extended):
    def forward(self, states: Tensor) -> Tensor:
        new = functional.linear(states, self.new_rows)
        return torch.cat([self.base(states)[..., : self.first], new], -1)


class Language(nn.Module):
    def __init__(self, config: LanguageConfig, first: int, new: int, dtype: torch.dtype) -> None:
        """The tokenizer has `new` more tokens than the base, from `first` on."""
        super().__init__()
        self.network = network = frozen(AutoModelForCausalLM, config.name, dtype)
        lora = LoraConfig(r=config.rank, lora_alpha=2 * config.rank, target_modules=config.adapted)
        with loading(config.name):
            inject_adapter_in_model(lora, network)
        for weight in network.parameters():
            if weight.requires_grad:  # small steps are lost in bf16
                weight.data = weight.data.float()
        embedding, head = network.get_input_embeddings(), network.get_output_embeddings()
        spread, mean = torch.std_mean(embedding(torch.arange(first)).float(), 0)
        self.width = len(mean)
        rows = mean + spread * torch.randn(new, self.width)
        network.set_input_embeddings(_Embedding(embedding, first, rows))
        rows = head.weight[:first].float().mean(0).repeat(new, 1)
        network.set_output_embeddings(_Head(head, first, rows))

    def embed(self, ids: Tensor, slots: Tensor, image_tokens: Tensor) -> Tensor:
        """`slots` says where each image token goes among the flattened `ids`."""
        text = self.network.get_input_embeddings()(ids.flatten())
        both = text.index_copy(0, slots, image_tokens.flatten(0, 1).to(text.dtype))
        return both.unflatten(0, ids.shape)

    def forward(self, embedded: Tensor, positions: Tensor) -> Tensor:
        """The last states. A row may hold several texts, each of whose `positions` start at 0."""
        places = torch.arange(positions.shape[1], device=positions.device)
        back = places[:, None] - places
        unseen = (back < 0) | (back > positions[:, None, :, None])
        mask = embedded.new_zeros(unseen.shape).masked_fill(unseen, torch.finfo(embedded.dtype).min)
        return self.network.base_model(
            inputs_embeds=embedded, attention_mask=mask, position_ids=positions, use_cache=False
        ).last_hidden_state

    def loss(self, states: Tensor, following: Tensor) -> Tensor:
        """Equation 4, from the states that come before the answers' tokens."""
        logits = self.network.get_output_embeddings()(states)
        return functional.cross_entropy(logits.float(), following)

    def tables(self) -> tuple[Tensor, Tensor]:
        """The embeddings and the output head, each with a row for every token."""
        parts = self.network.get_input_embeddings(), self.network.get_output_embeddings()
        embeddings, head = (
            torch.cat([one.base.weight[: one.first], one.new_rows]) for one in parts
        )
        return embeddings, head

    def merge(self) -> None:
        """Adds LoRA into the base's weights, after which it costs no time."""
        for layer in self.network.modules():
            if isinstance(layer, LoraLayer):
                layer.merge()
