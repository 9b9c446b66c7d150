"""Reads an ending model of any released format."""

from pathlib import Path
from typing import Any

import numpy as np

from jrcnorm.lemmas.cues import CUE_ROWS
from jrcnorm.lemmas.features import EVIDENCE_OFFSETS
from jrcnorm.storage.arrays import Arrays, loading, read_model

KIND = "endings"


def read_ending_model(folder: Path) -> tuple[dict[str, Any], Arrays]:
    """Format 2 gets zeros for the newer inputs, so that its network computes what it did."""
    manifest, arrays = read_model(folder, KIND)
    if "cues" not in arrays:
        with loading(folder, "model"):
            start, end = EVIDENCE_OFFSETS[-2:]
            arrays["evidence"] = np.insert(arrays["evidence"], [start] * (end - start), 0, axis=0)
            arrays["cues"] = np.zeros((CUE_ROWS, len(arrays["context.bias"])), np.int8)
            arrays["offers_nominatives"] = np.array(False)
    return manifest, arrays
