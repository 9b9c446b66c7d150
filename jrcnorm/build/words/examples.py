"""Training examples: from treebanks, and from running text, where the dictionaries allow only some answers."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.build.words.dictionaries import CURATED, NOISY, TAUGHT
from jrcnorm.build.words.homographs import swapped_in
from jrcnorm.build.words.treebanks import Sentence, treebank_source
from jrcnorm.language import Language, load_language
from jrcnorm.model.keys import Keys, short_keys
from jrcnorm.text.alphabet import UPPER
from jrcnorm.text.tokens import Ints, Tokens, hashes_of
from jrcnorm.words.candidates import LISTED, SEEN, Candidates, Proposer, Words
from jrcnorm.words.conventions import conventions_of, standard_of
from jrcnorm.words.features import features
from jrcnorm.words.lemmatizer import distinct
from jrcnorm.words.tables import LEVEL_SHIFT, TAG_BITS, Dictionary, Source, Table, expanded, tag_bits
from jrcnorm.words.tokenization import token_spans

_FOLDS, _SENTENCES_TOGETHER, _LONGEST_STRETCH = 5, 3, 80
_IN_CAPITALS, _IN_LOWER_CASE = 0.02, 0.02
_HIDDEN, _HIDDEN_WITH_TEACHER, _HIDDEN_WITH_LEMMA, _RARE = 0.3, 0.4, 0.5, 3
_OFTEN = 8  # The least level of a form that was seen eight times.
_COMMON_WORDS = tag_bits("NOUN ADJ VERB ADV")
_OPEN_CLASSES = _COMMON_WORDS | tag_bits("PROPN")


class Examples(NamedTuple):
    word_features: Keys
    candidate_features: Keys
    counts: Ints
    """Of each word's candidates."""
    words: Ints
    """By token."""
    right_tags: NDArray[np.int32]
    """For each candidate of each token in turn, the bits of the tags with which it is right."""
    lengths: Ints
    """Of the stretches of text that the tokens make up."""
    weight: float


def labelled_examples(
    sentences: Mapping[str, Sequence[Sentence]],
    language: Language,
    dictionary: Source,
    earlier: Source | None,
    seed: int,
) -> Iterator[Examples]:
    """A sentence is seen through the tables of the other folds only, or the network would trust them blindly.

    The sentences are by language, for those that share tables.
    """
    random = np.random.default_rng(seed)
    for fold in range(_FOLDS):
        cuts = {
            code: (len(own) * fold // _FOLDS, len(own) * (fold + 1) // _FOLDS)
            for code, own in sentences.items()
        }
        others = [
            s
            for code, (first, last) in cuts.items()
            for s in (*sentences[code][:first], *sentences[code][last:])
        ]
        propose = Proposer(language, dictionary, treebank_source(others, language, earlier))
        for code, (first, last) in cuts.items():
            if own := [_in_any_case(sentence, random.random()) for sentence in sentences[code][first:last]]:
                yield _labelled(own, language, standard_of(load_language(code)), propose, random)


def _labelled(
    sentences: Sequence[Sentence],
    language: Language,
    standard: str,
    propose: Proposer,
    random: np.random.Generator,
) -> Examples:
    forms, lemmas, bits = zip(*chain.from_iterable(sentences), strict=True)
    typed, numbers = distinct(forms)
    words = Words(typed, language)
    found = propose(words)
    tokens, pairs = expanded(found.firsts[numbers], np.bincount(found.words)[numbers])
    is_right = _whole_lemmas(words, found)[pairs] == hashes_of(lemmas)[tokens]
    # Some treebanks leave ordinary words unanalysed inside a quoted term.
    is_ordinary = np.maximum.reduceat(found.evidence[LISTED], found.firsts)[numbers] >> LEVEL_SHIFT > TAUGHT
    tags = np.where(is_ordinary & (np.array(bits) == tag_bits("X")), TAG_BITS, bits)
    # Where no candidate is right, the tag is still to be learned.
    is_right |= ((np.bincount(tokens, is_right) == 0) | (tags != bits))[tokens]
    starts_stretch = random.random(len(sentences)) < 1 / _SENTENCES_TOGETHER
    starts_stretch[0] = True
    lengths = np.add.reduceat([len(sentence) for sentence in sentences], starts_stretch.nonzero()[0])
    right = (is_right * tags[tokens]).astype(np.int32)
    return Examples(
        *features(words, found, language.tables, standard),
        np.bincount(found.words),
        numbers,
        right,
        lengths,
        1.0,
    )


def _in_any_case(sentence: Sentence, chance: float) -> Sentence:
    if _IN_CAPITALS <= chance < 1 - _IN_LOWER_CASE:
        return sentence
    return [
        (form.upper() if chance < _IN_CAPITALS else form.lower(), lemma, tags)
        for form, lemma, tags in sentence
    ]


def _whole_lemmas(words: Words, found: Candidates) -> NDArray[np.uint64]:
    starts, ends = words.starts[found.words] + found.cuts, words.ends[found.words]
    return words.table.hashes(starts, ends) + words.table.powers[ends - starts] * found.edit_hashes


def unlabelled_examples(
    paragraphs: Sequence[str],
    language: Language,
    dictionary: Dictionary,
    treebanks: Source,
    weight: float,
    seed: int,
) -> Examples:
    """Some rare words are hidden from the dictionary, so that the network learns to do without it."""
    table = Tokens(paragraphs, language.alphabet)
    starts, ends = token_spans(
        table, conventions_of(language).joined, dictionary.abbreviations, np.zeros(0, np.intp)
    )
    forms = np.array([table.text[start:end][-40:] for start, end in zip(starts, ends, strict=True)], object)
    is_word = forms != "\n"
    lengths = np.bincount(np.cumsum(~is_word)[is_word])
    lengths = np.array(
        [min(n - at, _LONGEST_STRETCH) for n in lengths for at in range(0, n, _LONGEST_STRETCH)]
    )
    typed, numbers = distinct(forms[is_word].tolist())
    words = Words(typed, language)
    informed = Proposer(language, dictionary.source, treebanks)(words)
    allowed = _allowed(informed, words.table.kinds[words.starts] & UPPER > 0)

    random = np.random.default_rng(seed)
    is_rare = (np.bincount(numbers) <= _RARE) & (
        np.maximum.reduceat(informed.evidence[SEEN], informed.firsts) == 0
    )
    is_hidden = is_rare & (random.random(len(typed)) < _HIDDEN)
    with_lemma = (is_hidden & (random.random(len(typed)) < _HIDDEN_WITH_LEMMA))[informed.words] & (
        allowed > 0
    )
    with_teacher = is_hidden & (random.random(len(typed)) < _HIDDEN_WITH_TEACHER)
    hidden = (short_keys(words.hashes[is_hidden]), short_keys(words.hashes[with_teacher]))
    source = _without(dictionary.source, *hidden, short_keys(informed.lemma_hashes[with_lemma]))
    found = Proposer(language, source, treebanks)(words)

    pairings = [
        _whole_lemmas(words, own) + words.hashes[own.words] * np.uint64(3) for own in (informed, found)
    ]
    order = pairings[0].argsort()
    places = order[pairings[0].searchsorted(pairings[1], sorter=order).clip(max=len(order) - 1)]
    right = allowed[places] * (pairings[0][places] == pairings[1])
    right[(np.bincount(found.words, right) == 0)[found.words]] = TAG_BITS
    places, readings = swapped_in(words, found, right, numbers, random)
    sure = np.full(len(numbers), -1)
    sure[places], numbers[places] = readings, found.words[readings]
    tokens, pairs = expanded(found.firsts[numbers], np.bincount(found.words)[numbers])
    right = right[pairs] * ((sure[tokens] < 0) | (sure[tokens] == pairs))
    # Where the text is of several standards, it is to teach none of them.
    keys = features(
        words, found, language.tables, "" if conventions_of(language).own_lemmas else language.tables
    )
    return Examples(
        *keys,
        np.bincount(found.words),
        numbers,
        right.astype(np.int32),
        lengths,
        weight,
    )


def _allowed(found: Candidates, is_capitalised: NDArray[np.bool_]) -> Ints:
    """The tags with which each candidate may be right, by the most trusted sources that know its word."""

    def for_word(values: NDArray[Any]) -> NDArray[Any]:
        return np.maximum.reduceat(values, found.firsts)[found.words]

    listed, seen, listed_suffix, seen_suffix, listed_lemma, seen_lemma = found.evidence & TAG_BITS
    kinds, often_seen = found.evidence[LISTED] >> LEVEL_SHIFT, found.evidence[SEEN] >> LEVEL_SHIFT >= _OFTEN
    is_known = (listed_lemma | seen_lemma) > 0
    is_borne_out = (kinds == TAUGHT) & is_known & ~for_word(kinds == NOISY | TAUGHT)
    is_read = (kinds & NOISY > 0) | is_borne_out | (seen > 0)
    trust = np.select([often_seen, kinds & CURATED > 0, is_read], [3, 2, 1])
    is_best = (trust > 0) & (trust == for_word(trust)) | (seen > 0)
    # A treebank that has a word only a few dozen times lacks its rarer readings.
    is_best |= (kinds > TAUGHT) & (listed & _COMMON_WORDS > 0) & (for_word(seen & _COMMON_WORDS) > 0)
    # A source with no tags gives one lemma, though the word may have others.
    is_best |= (for_word(trust) == 1) & (for_word(listed) == 0) & (seen_lemma > 0)
    tags = np.where(often_seen, seen, listed | seen)
    for likely in (seen_lemma, listed_lemma % TAG_BITS, seen_suffix | listed_suffix, _OPEN_CLASSES):
        tags = np.where(tags > 0, tags, likely)
    # Dictionaries lack most names, and few tell them from nouns.
    name, may_be_name = tag_bits("PROPN"), ~often_seen & (tags & tag_bits("NOUN") > 0)
    tags = np.where(is_capitalised[found.words], tags | may_be_name * name, tags & ~name) * is_best
    return tags  # type: ignore[no-any-return]


def _without(source: Source, forms: Keys, untaught: Keys, lemmas: Keys) -> Source:
    table = source.forms
    values = np.where(np.isin(table.keys, forms), table.values & TAUGHT << LEVEL_SHIFT, table.values)
    kept = (values > 0) & ~np.isin(table.keys, untaught)
    unlisted = source.lemmas.values & ~(np.isin(source.lemmas.keys, lemmas) * np.int32(TAG_BITS))
    return source._replace(
        forms=Table(table.keys[kept], table.edits[kept], values[kept]),
        lemmas=Table(source.lemmas.keys, source.lemmas.edits, unlisted),
    )
