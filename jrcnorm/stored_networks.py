"""Reads a network's weights, of any released format version, in the shape of the latest."""

from pathlib import Path
from typing import Any

import numpy as np

from jrcnorm.guesser.meanings import no_meanings
from jrcnorm.neural.word_table import BASE_FORM_CLASSES
from jrcnorm.stored import Arrays, read_model, reading

_FORMAT_1_EDIT_ROW = 5207  # Where the edits began in the evidence table.


def read_network(folder: Path, kind: str) -> tuple[dict[str, Any], Arrays]:
    manifest, arrays = read_model(folder, kind)
    if str(manifest["format_version"]) == "1":
        with reading(folder, "model"):
            arrays |= _without_gate(arrays) if kind == "guesser" else _without_base_form_classes(arrays)
    return manifest, arrays


def _without_gate(arrays: Arrays) -> Arrays:
    """A gate of zeros lets every token through."""
    return no_meanings(arrays["features"].shape[1]) | {
        "gate.weight": np.zeros_like(arrays["tags.weight"][:1]),
        "gate.bias": np.zeros(1, np.int16),
        "conventions": np.stack([arrays["other_convention"]] * 2),
    }


def _without_base_form_classes(arrays: Arrays) -> Arrays:
    return {"evidence": np.insert(arrays["evidence"], [_FORMAT_1_EDIT_ROW] * BASE_FORM_CLASSES, 0, axis=0)}
