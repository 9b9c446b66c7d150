"""Language codes, and where each language's data lies."""

from importlib.resources import files
from pathlib import Path

RULES = Path(str(files("jrcnorm.rules")))
LEXICONS = Path(str(files("jrcnorm.lexicons")))
MODELS = Path(__file__).parent / "models"

LANGUAGES = tuple(sorted(path.parent.name for path in RULES.glob("*/declension.tsv")))


def language_code(tag: str) -> str:
    """The bare code of a tag such as "RU", "ru-RU" or "ru_RU"."""
    return tag.strip().lower().replace("_", "-").partition("-")[0]
