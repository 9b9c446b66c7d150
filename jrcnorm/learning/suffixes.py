"""The JRC paper's algorithm (section 2.3): from wildcard matches in unlabelled text to suffix rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from jrcnorm.language.declension import Declension
from jrcnorm.lexicon.matcher import Matcher, outermost
from jrcnorm.lexicon.names import Lexicon
from jrcnorm.lexicon.suffix_rules import replacements
from jrcnorm.lexicon.word_lookup import PRESETS
from jrcnorm.text.alphabet import Alphabet
from jrcnorm.text.cleaning import clean
from jrcnorm.text.tokens import Tokens, folded_words

_SHORTEST_SINGLE_WORD = 7  # The wildcard of a shorter name matches mostly other words.
_FEWEST_VARIANTS = 2
_LONGEST_ENDING = 5


class VariantFinder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._alphabet = lexicon.alphabet
        self._matcher = Matcher(lexicon, {}, Declension(""), PRESETS["jrc-2"])

    def variants(self, texts: Sequence[str]) -> Iterator[tuple[str, str]]:
        """A known name and its spelling in the text, for each wildcard match."""
        tokens = Tokens([clean(text, self._alphabet).text for text in texts], self._alphabet)
        for first, last, matches in outermost(self._matcher.scan(tokens)):
            typed = " ".join(tokens.text[tokens.starts[first] : tokens.ends[last - 1]].split())
            nearest = min(matches, key=lambda match: sum(len(rule.inflection) for rule in match.rules))
            if last - first > 1 or len(nearest.key) >= _SHORTEST_SINGLE_WORD:
                yield nearest.name.name, typed


def suffix_rule_rows(variants: Iterable[tuple[str, str]], alphabet: Alphabet) -> list[str]:
    """Rows in the format `SUFFIX_RULES`. Each distinct variant counts once, so no celebrity decides a rule."""
    endings: Counter[str] = Counter()
    rules: Counter[tuple[str, str]] = Counter()
    for name, form in sorted(set(variants)):
        for base, word in zip(folded_words(name, alphabet), folded_words(form, alphabet), strict=False):
            endings.update({base[-length:] for length in range(1, _LONGEST_ENDING + 1)})
            if base != word:
                rules.update(set(replacements(base, word)))
    return [
        f"{ending}\t{inflection}\t{count}\t{count / endings[ending]:.4f}"
        for (ending, inflection), count in sorted(
            rules.items(), key=lambda rule: (rule[0][0][::-1], -rule[1])
        )
        if count >= _FEWEST_VARIANTS and endings[ending]
    ]
