"""Writes a word as a passport or another language would, by `rules/matcher/transcriptions.tsv`."""

import re
from collections import defaultdict
from random import Random

from jrcnorm.language import load_language
from jrcnorm.language.rule_files import rule_rows
from jrcnorm.spelling.latin import romanised
from jrcnorm.spelling.sounds import script_of

_VOWELS = "аеёиіїєоуыэюяaeiouy"
_TO_CYRILLIC = str.maketrans(dict(zip("abcdefghijklmnoprstuvwyz", "абцдефгхийклмнопрстуввиз", strict=True)))


class Transcription:
    def __init__(self, targets: list[str], rules: str) -> None:
        self.targets = targets
        patterns, _, spellings = zip(*(rule.rpartition(":") for rule in rules.split()), strict=True)
        grouped = "|".join(f"({pattern})" for pattern in patterns)
        in_sets = re.sub(r"\[[^]]*]", lambda found: found[0].replace("V", _VOWELS), grouped)
        self._pattern = re.compile(in_sets.replace("V", f"[{_VOWELS}]") + "|.")
        self._spellings: list[list[str]] = [choices.split("/") for choices in spellings]
        own = load_language(targets[0])
        self._cyrillic = own.script == "Cyrillic" or bool(own.alphabet.transliteration)

    def __call__(self, word: str, random: Random) -> str:
        def written(found: re.Match[str]) -> str:
            if found.lastindex:
                return random.choice(self._spellings[found.lastindex - 1])
            if not self._cyrillic:
                return romanised(found[0])
            return found[0] if script_of(found[0]) == "C" else romanised(found[0]).translate(_TO_CYRILLIC)

        return self._pattern.sub(written, word)


def transcriptions() -> dict[str, list[Transcription]]:
    """By the language that they start from."""
    by_source = defaultdict(list)
    for sources, targets, rules in rule_rows("matcher/transcriptions.tsv"):
        for source in sources.split():
            by_source[source].append(Transcription([lang.strip("-") for lang in targets.split()], rules))
    return by_source
