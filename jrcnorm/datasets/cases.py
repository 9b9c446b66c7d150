"""Tables of cases: one name a row, with its base form and, optionally, a sentence around it."""

from pathlib import Path

import regex

from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.datasets.records import document_language
from jrcnorm.errors import JrcnormError
from jrcnorm.files.tables import BadRow, table_rows

HALVES = {"dev": 1, "test": 0}
"""The row number, which is the id, modulo 2: odd rows are for development, even rows for testing."""


def read_cases(path: Path, lang: str | None = None) -> list[LabelledDocument]:
    """Columns `mention` and `lemma`, with optional `text`, `lang` and `kind`. The kind is the topic."""
    documents = []
    for number, row in enumerate(table_rows(path, ("mention", "lemma"), ("text", "lang", "kind")), 1):
        if isinstance(row, BadRow):
            raise JrcnormError(f"{row.place}: {row.reason}")
        cells = {column: cell.strip() for column, cell in row.cells.items()}
        mention, lemma = cells["mention"], cells["lemma"]
        if not (mention and lemma):
            raise JrcnormError(f"{row.place}: the mention or the lemma is empty; fill it in")
        text = cells.get("text") or mention
        start = _position(mention, text)
        if start < 0:
            raise JrcnormError(f"{row.place}: {mention!r} is not in the text; copy it exactly")
        code = document_language(cells.get("lang"), lang, row.place)
        label = Label(((start, start + len(mention)),), lemma)
        documents.append(LabelledDocument(str(number), code, text, (label,), "cases", cells.get("kind", "")))
    return documents


def _position(mention: str, text: str) -> int:
    """Where it first stands as whole words; failing that, anywhere."""
    match = regex.search(rf"(?<!\w){regex.escape(mention)}(?!\w)", text)
    return match.start() if match else text.find(mention)
