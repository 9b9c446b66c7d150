"""The matcher's tables of given names and legal forms, from Wikidata and rigour."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.resources import files
from random import Random

import regex

from jrcnorm.build.spelling.known_names import Known, aligned_parts, likeness
from jrcnorm.build.spelling.transcriptions import transcriptions
from jrcnorm.language.rule_files import rule_rows
from jrcnorm.spelling.latin import romanised
from jrcnorm.spelling.legal_forms import WORD
from jrcnorm.spelling.persons import is_initial, parse_person
from jrcnorm.spelling.sounds import script_of, sounds, word_pattern

_READABLE = regex.compile(r"[\p{Latin}\p{Cyrillic}]{2,}")
_FIRMS = ("JSC", "LLC", "LLP")
_ONE_GENDER, _LEAST_BEARERS, _LEAST_LIKENESS = 0.95, 2, 0.4
_SPELLINGS_TRIED = 40
_ALSO_WORDS = {"sad", "сад", "in", "ed", "cia", "sha", "yu", "ll"}


def _rigour_groups() -> Iterator[list[str]]:
    text = (files("rigour") / "data" / "names" / "persons.txt").read_text(encoding="utf-8")
    for line in text.splitlines():
        yield list(filter(_READABLE.fullmatch, line.partition(" => ")[0].split(", ")))


def given_name_rows(entities: list[Known]) -> list[str]:
    genders: dict[str, Counter[str]] = defaultdict(Counter)
    as_surname: Counter[str] = Counter()
    translated: Counter[tuple[str, ...]] = Counter()
    spellings: dict[str, str] = {}
    slavic = set()
    for entity in (entity for entity in entities if entity.type == "PER"):
        persons = [person for person in map(parse_person, entity.labels.values()) if len(person.given) == 1]
        words = {w for p in persons for w in (*p.given, p.patronymic) if w and not is_initial(w)}
        spellings |= {sounds(word): word for word in sorted(words)}
        slavic |= {sounds(word) for word in words if script_of(word) == "C"}
        for read in set(map(sounds, words)):
            genders[read][entity.gender] += 1
        as_surname.update({sounds(word) for person in persons for word in person.surname})
        pairs = [(a.text, b.text) for part, a, b in aligned_parts(entity) if part == "given"]
        translated.update(
            {tuple(sorted(map(sounds, pair))) for pair in pairs if likeness(*pair) >= _LEAST_LIKENESS}
        )
    borne = {
        read for read, seen in genders.items() if seen.total() >= max(_LEAST_BEARERS, as_surname[read] / 3)
    }
    groups = [
        {*pair}
        for pair, bearers in sorted(translated.items())
        if bearers >= _LEAST_BEARERS and pair[0] != pair[1] and borne.issuperset(pair)
    ]
    for group in _rigour_groups():
        reads = {sounds(word): word for word in group}
        is_patronymic = any(map(word_pattern("patronymic").search, reads)) and any(
            read in genders for read in reads
        )
        if len(reads) > 1 and (is_patronymic or not (borne & slavic).isdisjoint(reads)):
            groups.append(set(reads))
            for read, word in reads.items():
                spellings.setdefault(read, word)
    member_of = defaultdict(list)
    for number, members in enumerate(groups):
        for read in members:
            member_of[read].append(f"{number:x}")
    return [
        f"{read}\t{spellings[read]}\t{_gender(genders[read])}\t{' '.join(member_of[read])}"
        for read in sorted(borne | set(member_of))
    ]


def _gender(seen: Counter[str]) -> str:
    known = seen["m"] + seen["f"]
    return next((g for g in "mf" if seen[g] >= max(_LEAST_BEARERS, _ONE_GENDER * known)), "")


def legal_form_rows() -> list[str]:
    from rigour.data.names.org_types import ORG_TYPES

    def letters(form: str) -> str:
        return "".join(WORD.findall(form.lower()))

    own = [form for row in rule_rows("matcher/legal_forms.txt") for form in row[0].split(", ")]
    firms = [kind for kind in ORG_TYPES if kind.get("generic") in _FIRMS]
    forms = [form for kind in firms for form in (kind.get("display") or "", *kind["aliases"])]
    forms = [form for form in forms if _READABLE.fullmatch(letters(form))]
    # AS Roma and SA Army begin with no legal form.
    leading = own + [form for form in forms if len(letters(form)) > 12 and len(form.split()) > 1]
    random, schemes = Random(0), transcriptions()
    passports = [schemes[lang][0] for lang in ("ru", "uk", "bg")]
    for form in [form.lower() for form in own if script_of(form) == "C" and len(form) > 2]:
        tried = _SPELLINGS_TRIED if " " in form else 0
        leading += [romanised(form), *(random.choice(passports)(form, random) for _ in range(tried))]
    may_lead = set(map(letters, leading))
    every = (
        may_lead
        | {letters(spelled) for form in forms for spelled in (form, romanised(form))}
        | {"co", "corp"}
    )
    return [f"{form}\t{form in may_lead:d}" for form in sorted(every - _ALSO_WORDS)]
