"""Users' name lists."""

from os import PathLike

from jrcnorm.known.lexicon import compile_names
from jrcnorm.known.name import Name


def list_rows(path: str | PathLike[str], lang: str) -> list[str]:
    """A list's names for one language, as rows in the format `LEXICON`."""
    with open(path, encoding="utf-8-sig") as lines:
        return compile_names(Name(line.strip(), listed=True) for line in lines)
