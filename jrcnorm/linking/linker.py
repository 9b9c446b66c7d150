"""Gives each mention of a document its entity id, with no state shared between documents."""

from collections import Counter
from collections.abc import Sequence

from jrcnorm.linking.abbreviations import join_abbreviations
from jrcnorm.linking.clubs import clubs_among_towns
from jrcnorm.linking.identities import Identities, chosen
from jrcnorm.linking.institutions import place_institutions
from jrcnorm.linking.surnames import join_surnames
from jrcnorm.storage.resources import Resources
from jrcnorm.table.spans import Answer


class Linker:
    def __init__(self, lang: str, resources: Resources) -> None:
        self._identities = Identities(lang, resources)

    def ids(self, text: str, answers: Sequence[Answer]) -> list[str]:
        """The answers are in the order of the text."""
        identity_of = self._identities.of
        identities = [
            identity_of(a.lemma, a.type, a.match.name.id, a.match.name.listed)
            if a.match
            else identity_of(a.lemma, a.type, "", False)
            for a in answers
        ]
        counts = Counter(identities)
        ids = {identity: identity.id for identity in counts}
        countries = {identity.country for identity in counts if not identity.candidates} - {""}
        for identity in counts:
            if identity.candidates and (row := chosen(identity.candidates, countries)) is not None:
                ids[identity] = self._identities.table.id(row)
        if len(counts) > 1:
            join_surnames(counts, ids, self._identities.keys)
        mentions = list(zip(answers, identities, strict=True))
        placed = place_institutions(text, mentions, counts, ids, self._identities)
        join_abbreviations(text, mentions, ids, placed)
        placed |= clubs_among_towns(text, mentions, counts, self._identities)
        found = list(map(ids.__getitem__, identities))
        for at, entity_id in placed.items():
            found[at] = entity_id
        return found
