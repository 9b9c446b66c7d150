"""Training options and their flags. Imports no torch, so that `--help` stays fast."""

import argparse
from dataclasses import dataclass, fields
from typing import Self

from jrcnorm.errors import JrcnormError

HEADS = ("linear", "bigru")
POSTPROCESSINGS = ("keep", "paper")


@dataclass(frozen=True)
class BertOptions:
    """The defaults are the paper's best variant."""

    encoder: str
    head: str = "linear"
    ner: bool = True
    context: int = 2
    trained_layers: int | None = None
    """How many of the encoder's top layers learn; None is the whole encoder."""
    postprocessing: str = "keep"
    batch_size: int = 32
    learning_rate: float = 1e-4
    device: str | None = None
    epochs: int = 1
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in (("head", HEADS), ("postprocessing", POSTPROCESSINGS)):
            if getattr(self, name) not in choices:
                raise JrcnormError(f"--{name} is {getattr(self, name)!r}: choose {' or '.join(choices)}")
        for name, least in (("context", 0), ("trained_layers", 0), ("batch_size", 1), ("epochs", 1)):
            value = getattr(self, name)
            if value is not None and value < least:
                raise JrcnormError(f"--{name.replace('_', '-')} is {value}: give {least} or more")
        if not 0 < self.learning_rate < 1:
            raise JrcnormError(f"--learning-rate is {self.learning_rate}: give a number between 0 and 1")

    @classmethod
    def from_arguments(cls, args: argparse.Namespace) -> Self:
        """From `add_arguments`' flags, with `--epochs` and `--seed` where the command has them."""
        given = {field.name: getattr(args, field.name, None) for field in fields(cls)}
        return cls(**{name: value for name, value in given.items() if value is not None})


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("ending classifier on a pretrained encoder (Russian only)").add_argument
    add("--encoder", metavar="NAME", help="a Hugging Face encoder, by name or folder")
    add("--head", choices=HEADS, help=f"what follows the encoder (default: {BertOptions.head})")
    add("--ner", action=argparse.BooleanOptionalAction, help="also learn the entity types (default: yes)")
    add("--context", type=int, metavar="N", help=f"words seen on each side (default: {BertOptions.context})")
    add(
        "--trained-layers", type=int, metavar="N", help="train only the encoder's top N layers (default: all)"
    )
    add(
        "--postprocessing",
        choices=POSTPROCESSINGS,
        help="keep quotes, brackets and capitals (the default), or lose them as the paper does",
    )
    add("--batch-size", type=int, metavar="N", help=f"spans a step (default: {BertOptions.batch_size})")
    add("--learning-rate", type=float, metavar="R", help=f"the peak (default: {BertOptions.learning_rate})")
    add("--device", help="cpu, cuda, cuda:1, mps... (default: a GPU if there is one)")
