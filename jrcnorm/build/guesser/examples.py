"""Turns labelled documents into the guesser's examples."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.build.fitting import vocabulary
from jrcnorm.build.teacher.conventions import allowed_tags, convention_of
from jrcnorm.build.teacher.soft_labels import CERTAIN, SoftLabels, token_shares
from jrcnorm.build.training_set import TrainingSet, cleaned_document
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.language import load_language
from jrcnorm.lexicon.matcher import Matcher
from jrcnorm.model.keys import KeyIndex
from jrcnorm.model.word_table import WordTable, load_word_table
from jrcnorm.recognition.capitals import without_capitals
from jrcnorm.recognition.features import Families, Forms, Words, guesser_input
from jrcnorm.recognition.tags import OUTSIDE
from jrcnorm.storage.arrays import Arrays
from jrcnorm.storage.resources import Resources
from jrcnorm.text.alphabet import UPPER
from jrcnorm.text.cleaning import clean
from jrcnorm.text.tokens import PADDING, Tokens

_MOST_FEATURES = 175_000
_NEAR = (1, 2, 3)

Lessons = tuple[list[TrainingSet], Mapping[str, SoftLabels]]
"""Documents, and the teacher's answers on some of them, by id."""


class TokenBatch(NamedTuple):
    forms: Forms
    families: Families
    distances: NDArray[np.int8]


class Tagged(NamedTuple):
    batch: TokenBatch
    shares: NDArray[np.uint8]
    """By token and tag, in parts of `CERTAIN`. Where labels allow several tags, each has all the parts."""
    convention: int


def tagged_documents(
    training_set: TrainingSet, resources: Resources, taught: Mapping[str, SoftLabels]
) -> Iterator[Tagged]:
    """`taught` has a teacher's answers by document id, which stand in for that document's labels."""
    for document in training_set.documents:
        table = load_word_table(resources.words(load_language(document.lang).tables))
        yield _tagged(document, training_set.matcher, table, taught.get(document.id))


def indexed(data: Sequence[Tagged], earlier: Arrays | None) -> KeyIndex:
    """Makes a vocabulary, and puts its rows in place of the features' keys."""
    index = vocabulary([np.unique(tagged.batch.forms.features) for tagged in data], _MOST_FEATURES, earlier)
    for tagged in data:
        tagged.batch.forms.features[:] = index.rows(tagged.batch.forms.features)
    return index


def joined(batches: Sequence[TokenBatch]) -> TokenBatch:
    sizes = np.array([len(batch.forms.features) for batch in batches])
    # A document has no more families than tokens, so one shift keeps both apart.
    shifts = (sizes.cumsum() - sizes).repeat([len(batch.families.members) for batch in batches])
    forms = Forms(*map(np.concatenate, zip(*(batch.forms for batch in batches), strict=True)))
    families = np.concatenate([batch.families for batch in batches], axis=1) + shifts
    return TokenBatch(forms, Families(*families), np.concatenate([batch.distances for batch in batches]))


def read_as_guesser(
    texts: Iterable[str], lang: str, matcher: Matcher, table: WordTable
) -> tuple[Words, Families]:
    """The texts are cleaned."""
    tokens = Tokens(list(texts), matcher.lexicon.alphabet, PADDING)
    hits = matcher.scan(tokens, without_capitals(tokens))
    return guesser_input(tokens, hits, table, load_language(lang).tables)


def _tagged(
    document: LabelledDocument, matcher: Matcher, table: WordTable, soft: SoftLabels | None
) -> Tagged:
    cleaned = cleaned_document(document)
    words, families = read_as_guesser([cleaned.text], document.lang, matcher, table)
    starts, ends = words.tokens.starts - PADDING, words.tokens.ends - PADDING
    if soft:
        bounds = tuple(zip(soft.starts.tolist(), soft.ends.tolist(), strict=True))
        moved = np.array(clean(document.text, load_language(document.lang).alphabet).clean_parts(bounds)).T
        shares = token_shares(soft._replace(starts=moved[0], ends=moved[1]), starts, ends)
    else:
        shares = allowed_tags(cleaned, starts, ends, tells_media=False) * np.uint8(CERTAIN)
        # A corpus may leave works and events unmarked, but those have a capital near.
        near = (words.tokens.first_kinds & UPPER > 0) | np.isin(words.distances, _NEAR)
        shares[~near & (shares[:, OUTSIDE] > 0), OUTSIDE + 1 :] = 0
    return Tagged(
        TokenBatch(words.forms(), families, words.distances.astype(np.int8)), shares, convention_of(document)
    )
