"""What a document tells of a capital that may only start a sentence."""

# In logits. In RuNormAS's training part, 85% of the words that the document also has only in lower case are
# lowered, 0.3% of those that it has only with a capital inside a sentence, and 21% of those that it has just once.
_SEEN_IN_LOWER_CASE, _SEEN_WITH_CAPITAL = 2.0, -4.0
_BEFORE_A_SENTENCE = ".!?:–—-"
_SHORTEST_STEM, _LONGEST_ENDING = 4, 2
_MOST_USES = 20


def lowering_evidence(phrase: str, document: str) -> float:
    word = phrase.partition(" ")[0]
    stem = " " + word[: max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM)]
    *befores, _ = document.split(stem, _MOST_USES)
    with_capital = any(before[-1:] not in _BEFORE_A_SENTENCE for before in befores)
    return _SEEN_IN_LOWER_CASE * (stem.lower() in document) + _SEEN_WITH_CAPITAL * with_capital
