"""When two base forms count as the same. Each corpus has its own rule."""

_IGNORES_CASE = {"runormas-generic", "slavicner", "poleval", "bsnlp"}
_IGNORES_SPACES = {"runormas-generic"}


def comparable(lemma: str, corpus: str) -> str:
    """The lemma as the corpus compares it. Everywhere, ё is read as е and a run of spaces as one."""
    if corpus in _IGNORES_CASE:
        lemma = lemma.lower()
    space = "" if corpus in _IGNORES_SPACES else " "
    return space.join(lemma.replace("ё", "е").replace("Ё", "Е").split())


def same_base_form(predicted: str, gold: str, corpus: str) -> bool:
    return comparable(predicted, corpus) == comparable(gold, corpus)
