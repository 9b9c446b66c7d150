"""From predicted endings to a base form."""

from collections.abc import Sequence

from jrcnorm.bert.words import clean, fold, shared_length, split_words


def with_endings(text: str, endings: Sequence[str]) -> str:
    """Changes the first `len(endings)` words' endings and nothing else: quotes, capitals and ё stay."""
    for word, ending in reversed(list(zip(split_words(text), endings, strict=False))):
        shared = shared_length(fold(text[word.cut : word.end]), ending)
        added = ending[shared:].upper() if text[word.start : word.end].isupper() else ending[shared:]
        text = text[: word.cut + shared] + added + text[word.end :]
    return text


def as_in_the_paper(lemma: str) -> str:
    """Loses quotes, brackets, ё and inner capitals ("Санкт-петербург"), but not an acronym's."""
    words = clean(lemma).split()
    return " ".join(word if word.isupper() else word[0] + word[1:].lower() for word in words)
