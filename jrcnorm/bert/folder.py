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

KIND = "bert"
FORMAT_VERSION = 1
NO_ENDING = "<NO>"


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
            folder / "head.safetensors",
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
        (folder / "manifest.json").write_text(json.dumps(manifest, ensure_ascii=False, indent=1), "utf-8")

    @classmethod
    def load(cls, folder: Path, postprocessing: str | None, device: str | None) -> Self:
        try:
            manifest = json.loads((folder / "manifest.json").read_bytes())
            if (manifest["kind"], manifest["format_version"]) != (KIND, FORMAT_VERSION):
                raise ValueError(f"it is not of kind {KIND!r}, format {FORMAT_VERSION}")
            options = BertOptions(**manifest["options"])
            endings, types = manifest["endings"], manifest["types"]
            head = load_file(folder / "head.safetensors")
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise JrcnormError(
                f"cannot read the model in {folder} ({_first_line(error)}): "
                "give a folder written by `jrcnorm train --encoder`"
            ) from error
        options = replace(
            options,
            encoder=str((folder / "encoder").absolute()),
            postprocessing=postprocessing or options.postprocessing,
            device=device,
        )
        model = cls.on_encoder(options, endings, types)
        try:
            model.network.head.load_state_dict(head)
        except RuntimeError as error:
            raise JrcnormError(f"the weights in {folder} do not fit its manifest: train it again") from error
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
