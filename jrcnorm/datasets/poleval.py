"""PolEval 2019, task 2: Polish names and phrases, nested, with base forms."""

import csv
from pathlib import Path
from xml.etree import ElementTree

from jrcnorm.datasets.archives import corpus_lines, corpus_text
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.errors import JrcnormError


def read_poleval(folder: Path) -> list[LabelledDocument]:
    """A folder of XML documents with their `index.tsv`. Labels have the phrase's base form alone."""
    index = folder / "index.tsv"
    rows = list(csv.reader(corpus_lines(index), delimiter="\t"))  # A field with a quote in it is quoted.
    if any(len(row) != 4 for row in rows):
        raise JrcnormError(f"{index}: expected phrase id, document id, phrase and lemma on each line")
    lemmas = {(document, phrase): lemma.strip() for phrase, document, _, lemma in rows}
    documents = []
    for path in sorted(folder.glob("*.xml")):
        try:
            root = ElementTree.fromstring(corpus_text(path))
        except ElementTree.ParseError as error:
            raise JrcnormError(f"{path} is not XML ({error}); use the corpus as published") from error
        spans: dict[str, tuple[int, int]] = {}
        _collect_spans(root, 0, spans)
        labels = tuple(
            Label((span,), lemmas[path.stem, phrase])
            for phrase, span in sorted(spans.items(), key=lambda item: item[1])
            if lemmas.get((path.stem, phrase))
        )
        documents.append(LabelledDocument(path.stem, "pl", "".join(root.itertext()), labels, "poleval"))
    return documents


def _collect_spans(element: ElementTree.Element, start: int, spans: dict[str, tuple[int, int]]) -> int:
    """Adds the span of each phrase inside `element`, and returns the offset where `element` ends."""
    end = start + len(element.text or "")
    for child in element:
        end = _collect_spans(child, end, spans) + len(child.tail or "")
    if element.tag == "phrase" and end > start:
        spans[element.get("id", "")] = (start, end)
    return end
