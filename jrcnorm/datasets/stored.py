"""Files of the published corpora, which are all UTF-8."""

from pathlib import Path

from jrcnorm.errors import JrcnormError


def stored_text(path: Path) -> str:
    """The file as stored. Offsets count its byte-order mark and carriage returns, so both stay."""
    try:
        return path.read_bytes().decode("utf-8")
    except OSError as error:
        raise JrcnormError(f"{path}: {error.strerror}; the corpus needs this file") from error
    except UnicodeDecodeError as error:
        raise JrcnormError(f"{path} is not UTF-8; use the corpus as published") from error


def stored_lines(path: Path) -> list[str]:
    """The lines that are not blank, without their ends."""
    lines = stored_text(path).removeprefix("\ufeff").split("\n")
    return [line.removesuffix("\r") for line in lines if line.strip()]
