"""Types for the names of the corpora that label none, so that the lookup can answer for them too."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from jrcnorm.build.examples.grammar import Grammar
from jrcnorm.build.sources import Sources
from jrcnorm.build.tables.corpus_names import Sighting, commonest, sightings
from jrcnorm.language import load_language
from jrcnorm.lexicon.names import name_key
from jrcnorm.mention import join_parts

NAME_CORPORA = ("slavicner", "runormas-named", "poleval")
_ONE_TYPE_SHARE = 0.8


def typed_sightings(sources: Sources, lang: str) -> list[Sighting]:
    """A name takes the type that NEREL gives its forms. A given name and one more word are a person."""
    alphabet = load_language(lang).alphabet
    seen = sightings(sources.labelled(lang, *NAME_CORPORA), alphabet)
    types = _types_in_nerel(sources, lang, seen)
    grammar = Grammar(lang, Random())
    men, women = (
        {alphabet.fold(word) for word, _ in grammar.entries[name]} for name in ("given_m", "given_f")
    )
    # Only the context tells "Евгения Кузнецова" from a form of "Евгений Кузнецов".
    ambiguous = {man for man in men if grammar.declension.forms(man, "given_m") & women}
    ambiguous |= {form for man in ambiguous for form in grammar.declension.forms(man, "given_m")}

    def kind(sighting: Sighting) -> str:
        first, *others = sighting.key.split()
        if first in ambiguous:
            return ""
        is_person = len(others) == 1 and sighting.lemma.istitle() and (first in men or first in women)
        return types.get(sighting.key, "PER" if is_person else "")

    labelled = {sighting.key for sighting in seen if sighting.type}
    return [s if s.key in labelled else s._replace(type=kind(s)) for s in seen]


def _types_in_nerel(sources: Sources, lang: str, seen: Sequence[Sighting]) -> dict[str, str]:
    labels = [(doc, label) for doc in sources.labelled(lang, "nerel") for label in doc.labels]
    forms = [
        name_key(join_parts(doc.text, label.parts), load_language(lang).alphabet) for doc, label in labels
    ]
    keys = {sighting.form: sighting.key for sighting in seen} | {s.key: s.key for s in seen}
    votes = defaultdict(list)
    for form, (_, label) in zip(forms, labels, strict=True):
        if form in keys:
            votes[keys[form]].append(label.type or "")
    winners = {key: commonest(kinds) for key, kinds in votes.items()}
    return {key: kind for key, (kind, share) in winners.items() if share >= _ONE_TYPE_SHARE}
