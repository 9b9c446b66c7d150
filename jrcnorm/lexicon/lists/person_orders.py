from collections.abc import Iterable

from jrcnorm.language.rule_files import name_part
from jrcnorm.lexicon.names import Name, compile_names
from jrcnorm.text.alphabet import fold


def listed_rows(names: Iterable[Name]) -> list[str]:
    """Rows in the format `LEXICON`. Another order never takes the place of a name that is itself listed."""
    given = list(dict.fromkeys(names))
    spellings = {(name.name.lower(), name.lang) for name in given}
    others = (
        name._replace(name=order, lemma=name.lemma or name.name)
        for name in given
        for order in _other_orders(name)
        if spellings.isdisjoint([(order.lower(), name.lang), (order.lower(), "")])
    )
    return compile_names(given) + compile_names(others)


def _other_orders(name: Name) -> list[str]:
    surname, comma, given_names = name.name.partition(",")
    words = (f"{given_names} {surname}" if comma else name.name).split()
    if len(words) < 2 or not (name.type == "PER" or (not name.type and _looks_personal(words))):
        return []
    if len(words) == 3 and not _is_patronymic(words[1]) and _is_patronymic(words[2]):
        words = [*words[1:], words[0]]
    orders = [words, [words[-1], *words[:-1]]]
    if len(words) == 3 and _is_patronymic(words[1]):
        orders += [[words[0], words[2]], [words[2], words[0]]]
    elif comma:
        orders.append([surname.strip(), given_names.strip()])
    return list(dict.fromkeys(map(" ".join, orders)))


def _looks_personal(words: list[str]) -> bool:
    capitalised = all(word[0].isupper() for word in words)
    return capitalised and (len(words) == 2 or (len(words) == 3 and any(map(_is_patronymic, words[1:]))))


def _is_patronymic(word: str) -> bool:
    return name_part("patronymic").fullmatch(fold(word)) is not None
