"""Reads and writes stored models and tables. Nothing here can run code from a file."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from jrcnorm.errors import JrcnormError

Arrays = dict[str, NDArray[Any]]

MANIFEST, WEIGHTS = "manifest.json", "weights.npz"
WITH_TABLES = "languages_with_tables"  # In a manifest: those whose lexicon and word table the model saw.
MODEL_FORMAT = 3


@contextmanager
def loading(path: Path, what: str) -> Iterator[None]:
    """Turns whatever a missing or damaged file raises into one clear error."""
    try:
        yield
    except JrcnormError:
        raise
    except FileNotFoundError as error:
        raise JrcnormError(f"no {what} at {path}: {error.filename} is missing; check the path") from error
    except (OSError, EOFError, ValueError, LookupError, TypeError, BadZipFile, zlib.error) as error:
        cause = type(error).__name__
        raise JrcnormError(f"the {what} at {path} is damaged ({cause}); copy or build it again") from error


def check_format(path: Path | str, found: object, supported: int, oldest: int = 1) -> None:
    """The reader must take every version from the `oldest` that was released up to `supported`."""
    if str(found) not in map(str, range(oldest, supported + 1)):
        raise JrcnormError(f"{path} has format version {found}, not {supported}; upgrade jrcnorm to read it")


def read_arrays(path: Path) -> Arrays:
    with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
        return dict(archive)


def write_arrays(path: Path, arrays: Mapping[str, NDArray[Any]], compressed: bool = True) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    (np.savez_compressed if compressed else np.savez)(path, allow_pickle=False, **arrays)


def read_manifest(folder: Path) -> dict[str, Any]:
    with loading(folder, "model"):
        return dict(json.loads((folder / MANIFEST).read_text(encoding="utf-8-sig")))


def read_model(folder: Path, kind: str) -> tuple[dict[str, Any], Arrays]:
    manifest = read_manifest(folder)
    if manifest.get("kind") != kind:
        raise JrcnormError(
            f"{folder} holds a model of kind {manifest.get('kind')!r}; give one of kind {kind!r}"
        )
    check_format(folder, manifest.get("format_version"), MODEL_FORMAT, oldest=2)
    with loading(folder, "model"):
        return manifest, read_arrays(folder / WEIGHTS)


def write_model(folder: Path, manifest: Mapping[str, Any], arrays: Arrays) -> None:
    # Weights shrink by only a third, which the wheel does too, and inflating them would slow each start.
    write_arrays(folder / WEIGHTS, arrays, compressed=False)
    text = json.dumps({**manifest, "format_version": MODEL_FORMAT}, indent=2, ensure_ascii=False)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")
