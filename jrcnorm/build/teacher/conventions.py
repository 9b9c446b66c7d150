"""What each corpus's labels say about the tags that jrcnorm gives, which are SlavicNER's."""

import numpy as np
from numpy.typing import NDArray

from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.tagged_words import MISCELLANEOUS, TAGGED_CORPORA
from jrcnorm.mention import TYPES
from jrcnorm.recognition.tags import FIRST, INSIDE, LAST, ONLY, OUTSIDE, TAGS, tag
from jrcnorm.text.tokens import Ints

# How a corpus draws the bounds of names.
USUAL, NESTED, THREE_TYPES = range(3)
CONVENTIONS = 3

_OF_CORPUS = {"nerel": NESTED, "runormas-named": NESTED} | dict.fromkeys(TAGGED_CORPORA, THREE_TYPES)
# Elsewhere a newspaper is an organisation; here it is a product. RuNormAS gives no types.
_MAY_BE: dict[str, tuple[str, ...]] = {"ORG": ("ORG", "PRO"), MISCELLANEOUS: ("PRO", "EVT", "ORG"), "": TYPES}
_UNMARKED = [tag(kind, place) for kind in ("PRO", "EVT") for place in (ONLY, FIRST, INSIDE, LAST)]


def convention_of(document: LabelledDocument) -> int:
    return _OF_CORPUS.get(document.corpus, USUAL)


def allowed_tags(
    document: LabelledDocument, starts: Ints, ends: Ints, tells_media: bool = True
) -> NDArray[np.bool_]:
    """By token and tag: whether the document's labels agree with it.

    A network that `tells_media` from companies by itself may do so where a corpus calls both organisations.
    """
    convention = convention_of(document)
    allowed = np.zeros((len(starts), TAGS), bool)
    allowed[:, OUTSIDE] = True
    if convention == THREE_TYPES and not any(label.type == MISCELLANEOUS for label in document.labels):
        allowed[:, _UNMARKED] = True
    for label in document.labels:
        (start, end), given = label.parts[0], label.type or ""
        first, last = int(ends.searchsorted(start, "right")), int(starts.searchsorted(end))
        kinds = (
            (given,)
            if convention == USUAL or (given == "ORG" and not tells_media)
            else _MAY_BE.get(given, (given,))
        )
        if kinds[0] in TYPES and first < last and allowed[first:last, OUTSIDE].all():
            places = [ONLY] if last - first == 1 else [FIRST, *[INSIDE] * (last - first - 2), LAST]
            allowed[first:last] = False
            for kind in kinds:
                allowed[range(first, last), [tag(kind, place) for place in places]] = True
    return allowed
