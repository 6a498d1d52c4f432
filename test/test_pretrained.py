"""Where pretrained weights may come from."""

import pytest
import torch
from huggingface_hub import constants
from transformers import AutoModel, LlamaConfig, LlamaModel

from walkguide_ros import WalkguideError
from walkguide_ros.runtime.pretrained import fetched, pretrained


def test_a_missing_model_with_no_network_says_what_to_fetch(monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(WalkguideError, match="run `hf download nobody/nothing`"):
        pretrained(AutoModel, "nobody/nothing")


def test_the_hub_is_asked_only_the_first_time():
    class Kind:
        @staticmethod
        def from_pretrained(name, local_files_only=False, **_):
            return local_files_only

    assert [fetched(Kind, "some/model") for _ in range(3)] == [False, True, True]


def test_pickled_weights_are_never_loaded(tmp_path):
    config = LlamaConfig(hidden_size=8, num_attention_heads=2, num_hidden_layers=0, vocab_size=8)
    config.save_pretrained(tmp_path)
    torch.save(LlamaModel(config).state_dict(), tmp_path / "pytorch_model.bin")
    with pytest.raises(WalkguideError, match=r"model\.safetensors"):
        pretrained(AutoModel, str(tmp_path))
