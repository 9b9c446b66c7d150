"""Generated sentences on what the corpora lack: clubs, companies, media and short messages."""

from collections.abc import Collection, Iterable, Iterator

from jrcnorm.build.examples.synthesis import Synthesiser
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.language import load_language

_LONGEST_ENDING = 3


def beat_sentences(
    lang: str, synthesiser: Synthesiser, firms: Collection[str], count: int
) -> Iterator[LabelledDocument]:
    """From `rules/<lang>/beats.txt`. A town also serves as a club's name, so only context tells them apart."""
    if (rules := load_language(lang).rule_file("beats.txt")) and firms:
        synthesiser.read("\n".join([rules, "@beat_firm place", *sorted(firms)]))
        yield from synthesiser.sentences(count, "beat_sentences")


def one_word_firms(documents: Iterable[LabelledDocument]) -> set[str]:
    """Organisations of one word, without the forms that only add an ending to another."""
    names = {
        name
        for document in documents
        for label in document.labels
        if label.type == "ORG" and (name := document.text[slice(*label.parts[0])]).isalpha()
    }
    return {
        name
        for name in names
        if name[1:] != name[1:].upper()
        and names.isdisjoint(name[:-cut] for cut in range(1, _LONGEST_ENDING + 1))
    }
