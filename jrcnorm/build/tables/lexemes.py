"""Tags for a dictionary that has none, from the paradigms."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from jrcnorm.build.tables.grammar_tags import CASE_ORDER, tag_of
from jrcnorm.language.declension import NOMINATIVE, Declension
from jrcnorm.text.endings import differing_tails

Analysis = tuple[str, str, str]
"""A word, one of its tags, and its base form under that tag."""
Grammar = tuple[str, str, str, str]
"""The arguments of `tag_of`."""

_CASES = (*CASE_ORDER, "Voc")
_VESUM_CASES = dict(zip(("naz", "rod", "dav", "zna", "oru", "mis", "kly"), _CASES, strict=True))
_VESUM_OTHERS = {"verb": "VERB", "adv": "ADV", "prep": "ADP", "part": "PART", "conj": "CCONJ", "numr": "NUM"}
_GRAMMARDB_CASES = dict(zip("NGDAILV", _CASES, strict=True))
_GRAMMARDB_OTHERS = {"V": "VERB", "R": "ADV", "I": "ADP", "E": "PART", "C": "CCONJ", "M": "NUM", "S": "PRON"}
_GENDERS = {"m": "Masc", "f": "Fem", "n": "Neut"}

# The classes of declension.tsv, with the number and gender of each.
_SINGULAR_NOUNS = {"noun_m": "MascInan", "noun_m_anim": "MascAnim", "noun_f": "Fem", "noun_n": "Neut"}
_PLURAL_NOUNS = ("noun_pl", "noun_pl_anim", "noun_pl_f")
_ADJECTIVES = {
    "adj_m": ("Sing", "MascInan"),
    "adj_m_anim": ("Sing", "MascAnim"),
    "adj_f": ("Sing", "Fem"),
    "adj_n": ("Sing", "Neut"),
    "adj_pl": ("Plur", ""),
    "adj_pl_anim": ("Plur", "MascAnim"),
}
_FITTING_SHARE = 0.6
_STEM_LETTERS, _LONGEST_NOMINATIVE_ENDING = 2, 3


@cache
def vesum_grammar(tag: str) -> Grammar:
    kind, *parts = tag.split(":")
    case = next((_VESUM_CASES[part[2:]] for part in parts if part.startswith("v_")), "")
    if kind not in ("noun", "adj") or not case:
        return _VESUM_OTHERS.get(kind, "X"), "", "", ""
    gender = next((_GENDERS[part] for part in parts if part in _GENDERS), "")
    animacy = "Anim" if {"anim", "ranim"} & {*parts} else "Inan" if {"inanim", "rinanim"} & {*parts} else ""
    return kind.upper(), case, "Plur" if "p" in parts else "Sing", gender and gender + animacy


@cache
def grammardb_grammar(tag: str) -> Grammar:
    of_word, of_form = tag.replace(":", " ").split()
    case, number = _GRAMMARDB_CASES.get(of_form[-2:-1], ""), "Plur" if of_form[-1] == "P" else "Sing"
    if of_word[0] not in "NA" or not case:
        return _GRAMMARDB_OTHERS.get(of_word[0], "X"), "", "", ""
    gender = _GENDERS.get((of_form[0] if len(of_form) == 3 else of_word[5:6]).lower(), "")
    if of_word[0] == "A":
        return "ADJ", case, number, gender
    return "NOUN", case, number, gender and gender + ("Anim" if of_word[2] == "A" else "Inan")


def tagged(forms: Sequence[tuple[str, Grammar]], proper: bool) -> Iterator[Analysis]:
    nominatives: dict[tuple[str, str], str] = {}
    for form, (_, case, number, gender) in forms:
        if case == "Nom":
            nominatives.setdefault((number, gender[:1] * (number == "Sing")), form)
    of_singular = next((grammar[3] for _, grammar in forms if grammar[0] == "NOUN" and grammar[3]), "")
    for form, (pos, case, number, gender) in forms:
        base = nominatives.get((number, gender[:1] * (number == "Sing"))) if case else form
        if base:
            kind = "PROPN" if proper and pos == "NOUN" else pos
            yield form, tag_of(kind, case, number, gender or of_singular), base


class ParadigmTagger:
    """For a dictionary without tags. A word has the paradigms that give forms which the dictionary lists."""

    def __init__(self, declension: Declension) -> None:
        self._declension = declension
        self._cases = [case for case in declension.cases if not case.startswith("poss")]
        self._shortened = cache(self._analyses)

    def __call__(self, lemma: str, forms: Sequence[str], proper: bool) -> Iterator[Analysis]:
        # Words that end alike are worked out once.
        own = {lemma, *(form for form in forms if form[:2] == lemma[:2])}
        shared = len(min(own)) - len(differing_tails(min(own), max(own))[0])
        start = lemma[: max(shared - _STEM_LETTERS, 0)]
        ends = frozenset(form[len(start) :] for form in own)
        for form, tag, base in self._shortened(lemma[len(start) :], ends, "PROPN" if proper else "NOUN"):
            yield start + form, tag, start + base

    def _analyses(self, lemma: str, forms: frozenset[str], noun: str) -> list[Analysis]:
        def fit(base: str, word_class: str) -> float:
            rows = {tuple(self._declension.inflect(base, word_class, case)) for case in self._cases}
            changed = [row for row in rows if row and row != (base,)]
            return sum(not forms.isdisjoint(row) for row in changed) / max(len(changed), 1)

        def declined(base: str, word_class: str, tag: Callable[[str], str]) -> Iterator[Analysis]:
            for case in (NOMINATIVE, *self._cases):
                own = self._declension.inflect(base, word_class, case)
                for form in forms.intersection(own) or own[:1]:
                    yield form, tag(case.capitalize()), base

        def best(bases: Sequence[str], classes: Sequence[str]) -> list[tuple[str, str]]:
            fits = {(base, word_class): fit(base, word_class) for base in bases for word_class in classes}
            least = max([_FITTING_SHARE, *fits.values()])
            return [pair for pair, share in fits.items() if share >= least]

        short = sorted(form for form in forms if len(form) <= len(lemma) + _LONGEST_NOMINATIVE_ENDING)
        kinds: list[tuple[str, str, str, str, str]]
        if best(short, ["adj_m"]) and best(short, ["adj_f"]) and best(short, ["adj_n"]):
            kinds = [
                (base, name, "ADJ", *own)
                for name, own in _ADJECTIVES.items()
                for base, _ in best(short, [name])
            ]
        else:
            singular = best([lemma], list(_SINGULAR_NOUNS))
            # Some men's nouns decline as a feminine or a neuter one does, but few.
            singular = [pair for pair in singular if pair[1] in ("noun_f", "noun_n")] or singular
            kinds = [(lemma, name, noun, "Sing", _SINGULAR_NOUNS[name]) for _, name in singular]
            kinds += [
                (base, name, noun, "Plur", gender)
                for base, name in best(short if singular else [lemma], _PLURAL_NOUNS)
                for gender in [_SINGULAR_NOUNS[own] for _, own in singular] or [""]
            ]
        found = [
            analysis
            for base, name, pos, number, gender in kinds
            for analysis in declined(base, name, lambda case: tag_of(pos, case, number, gender))  # noqa: B023
        ]
        if noun == "PROPN":
            # No class of common nouns has Plzeň: Plzně, though some row has that change.
            rest = forms.difference(form for form, _, _ in found)
            found += [(form, tag_of(noun), lemma) for form in rest if self._declension.gives(lemma, form)]
        return found
