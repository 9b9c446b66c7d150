from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.build.examples.synthesis import GENERATED
from jrcnorm.build.fitting import vocabulary
from jrcnorm.build.training_set import UNLABELLED, TrainingSet, cleaned_document
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.lexicon.matcher import Matcher
from jrcnorm.mention import TYPES
from jrcnorm.model.keys import KeyIndex
from jrcnorm.model.word_table import load_word_table
from jrcnorm.recognition.features import Families, Forms, guesser_input
from jrcnorm.recognition.tags import FIRST, INSIDE, LAST, ONLY, tag
from jrcnorm.storage.arrays import Arrays
from jrcnorm.storage.resources import Resources
from jrcnorm.text.tokens import PADDING, Ints, Tokens

# How a corpus draws the bounds of names. The last kind gives no types, so any type is right there.
USUAL, OTHER, UNTYPED = range(3)
_CONVENTIONS = {"nerel": OTHER, GENERATED: OTHER, "runormas-named": UNTYPED}
_MOST_FEATURES = 130_000


class TokenBatch(NamedTuple):
    forms: Forms
    families: Families


class Tagged(NamedTuple):
    batch: TokenBatch
    """With rows of the vocabulary in place of feature keys."""
    tags: Ints
    convention: int
    labelled: bool
    taught: NDArray[np.float16] | None = None
    """Other networks' probabilities by token and tag."""
    taught_share: float = 0.0
    """How much those count against `tags`."""


def guesser_examples(
    sets: Sequence[TrainingSet], resources: Resources, earlier: Arrays | None
) -> tuple[list[Tagged], KeyIndex]:
    data = [
        _tagged(document, training_set.matcher, resources)
        for training_set in sets
        for document in training_set.documents
    ]
    features = [np.unique(tagged.batch.forms.features) for tagged in data if tagged.labelled]
    index = vocabulary(features, _MOST_FEATURES, earlier)
    for tagged in data:
        tagged.batch.forms.features[:] = index.rows(tagged.batch.forms.features)
    return data, index


def joined(batches: Sequence[TokenBatch]) -> TokenBatch:
    sizes = np.array([len(batch.forms.features) for batch in batches])
    # A document has no more families than tokens, so one shift keeps both apart.
    shifts = (sizes.cumsum() - sizes).repeat([len(batch.families.members) for batch in batches])
    forms = Forms(*map(np.concatenate, zip(*(batch.forms for batch in batches), strict=True)))
    families = np.concatenate([batch.families for batch in batches], axis=1) + shifts
    return TokenBatch(forms, Families(*families))


def _tagged(document: LabelledDocument, matcher: Matcher, resources: Resources) -> Tagged:
    document, convention = cleaned_document(document), _CONVENTIONS.get(document.corpus, USUAL)
    tokens = Tokens([document.text], matcher.lexicon.alphabet, PADDING)
    tags = np.zeros(len(tokens.starts), np.intp)
    for label in document.labels:
        (start, end), kind = label.parts[0], TYPES[0] if convention == UNTYPED else label.type
        first, last = (
            tokens.ends.searchsorted(start + PADDING, "right"),
            tokens.starts.searchsorted(end + PADDING),
        )
        if kind in TYPES and first < last and not tags[first:last].any():
            places = [ONLY] if last - first == 1 else [FIRST, *[INSIDE] * int(last - first - 2), LAST]
            tags[first:last] = [tag(kind, place) for place in places]
    word_table = load_word_table(resources.words(document.lang))
    words, families = guesser_input(tokens, matcher.scan(tokens), word_table, document.lang)
    return Tagged(TokenBatch(words.forms(), families), tags, convention, document.corpus != UNLABELLED)
