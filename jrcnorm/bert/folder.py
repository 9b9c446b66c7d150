"""A trained model, and its folder: `manifest.json`, `head.safetensors` and a Hugging Face `encoder/`."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer, PreTrainedTokenizerBase

from jrcnorm.bert.network import Network
from jrcnorm.bert.options import BertOptions
from jrcnorm.bert.words import LANGUAGE
from jrcnorm.errors import JrcnormError
from jrcnorm.storage.arrays import MANIFEST, check_format, loading, read_manifest

KIND = "bert"
FORMAT_VERSION = 1
NO_ENDING = "<NO>"
_HEAD = "head.safetensors"


@dataclass(frozen=True)
class Model:
    network: Network
    tokenizer: PreTrainedTokenizerBase
    options: BertOptions
    endings: list[str]
    """The classes; the first is `NO_ENDING`."""
    types: list[str]
    """The NER task's classes; empty without it."""

    @classmethod
    def on_encoder(cls, options: BertOptions, endings: list[str], types: list[str]) -> Self:
        """The pretrained encoder under a head that has learned nothing yet."""
        device = _device(options.device)
        try:
            tokenizer = AutoTokenizer.from_pretrained(options.encoder)
            encoder = AutoModel.from_pretrained(options.encoder, dtype=torch.float32)
        except (OSError, ValueError, SafetensorError) as error:
            raise JrcnormError(
                f"cannot load the encoder {options.encoder!r} ({_first_line(error)}): "
                "give a Hugging Face model's name or folder"
            ) from error
        if tokenizer.cls_token_id is None or tokenizer.sep_token_id is None:
            raise JrcnormError(f"{options.encoder!r} has no [CLS] or [SEP] token: give a BERT-like encoder")
        network = Network(encoder, options.head == "bigru", len(endings), len(types))
        return cls(network.to(device), tokenizer, options, endings, types)

    def save(self, folder: Path, sources: list[str]) -> None:
        self.network.encoder.save_pretrained(folder / "encoder")
        self.tokenizer.save_pretrained(folder / "encoder")
        save_file(
            {name: weights.cpu() for name, weights in self.network.head.state_dict().items()},
            folder / _HEAD,
        )
        manifest = {
            "kind": KIND,
            "format_version": FORMAT_VERSION,
            "languages": [LANGUAGE],
            "sources": sources,
            "options": asdict(self.options),
            "endings": self.endings,
            "types": self.types,
        }
        # Last, so that a folder with a manifest is a whole one.
        (folder / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False, indent=1), "utf-8")

    @classmethod
    def load(cls, folder: Path, postprocessing: str | None, device: str | None) -> Self:
        manifest = read_manifest(folder)
        if manifest.get("kind") != KIND:
            raise JrcnormError(
                f"{folder} is not of kind {KIND!r}: give a folder from `jrcnorm train --encoder`"
            )
        check_format(folder, manifest.get("format_version"), FORMAT_VERSION)
        with loading(folder, "model"):
            options = BertOptions(**manifest["options"])
            endings, types = manifest["endings"], manifest["types"]
        options = replace(
            options,
            encoder=str((folder / "encoder").absolute()),
            postprocessing=postprocessing or options.postprocessing,
            device=device,
        )
        model = cls.on_encoder(options, endings, types)
        try:
            model.network.head.load_state_dict(load_file(folder / _HEAD))
        except (OSError, RuntimeError, SafetensorError) as error:
            raise JrcnormError(f"{folder / _HEAD} is missing or damaged: copy or train it again") from error
        model.network.eval()
        return model


def _device(name: str | None) -> torch.device:
    if name is None:
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        return torch.empty(0, device=name).device
    # A build of torch without CUDA says so with an AssertionError.
    except (RuntimeError, AssertionError, ImportError) as error:
        raise JrcnormError(f"cannot use the device {name!r} ({_first_line(error)}): try cpu") from error


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
