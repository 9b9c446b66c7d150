"""Training documents made from the grammar: whole sentences, and real articles with their names replaced."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random

from jrcnorm.build.examples.grammar import Grammar, NoSuchForm
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.language import load_language
from jrcnorm.language.declension import NOMINATIVE
from jrcnorm.mention import join_parts

GENERATED, REPLACED = "generated", "replaced"

_REPLACED_SHARE = {"PER": 0.85, "LOC": 0.6, "ORG": 0.5, "PRO": 0.4, "EVT": 0.3}
# All outside names together, and all coined ones, against the grammar's own list.
_OUTSIDE_WEIGHT, _COINED_WEIGHT = 1.4, 1.0
_OUTSIDE_WEIGHTS = {"ORG": 0.4, "PRO": 0.5, "EVT": 0.1, "LOC": 0.15, "PER_m": 0.12, "PER_f": 0.12}
_ATTEMPTS = 6


class Synthesiser:
    def __init__(
        self,
        lang: str,
        outside: Mapping[str, set[str]],
        withheld: Container[str],
        random: Random,
        coined: Mapping[str, set[str]] = {},
    ) -> None:
        """`withheld` holds folded names and surnames that must not be generated."""
        self._lang, self._withheld, self._random = lang, withheld, random
        self._language = load_language(lang)
        self._grammar = Grammar(lang, Random(random.random()))
        own = {name: sum(weight for _, weight in entries) for name, entries in self._grammar.entries.items()}
        additions = [
            (name, words, _OUTSIDE_WEIGHTS.get(name, _OUTSIDE_WEIGHT)) for name, words in outside.items()
        ]
        for name, words, share in additions + [
            (name, words, _COINED_WEIGHT) for name, words in coined.items()
        ]:
            if name in own:
                self._grammar.add(name, sorted(words), share * own[name] / max(len(words), own[name]))
        self._women = {word for word, _ in self._grammar.entries["given_f"]}

    def read(self, rules: str) -> None:
        """More lists for the grammar."""
        self._grammar.read(rules)

    def sentences(self, count: int, frames: str = "sentences") -> Iterator[LabelledDocument]:
        while count:
            with suppress(NoSuchForm):
                text, labels = self._grammar.sentence(frames)
                if labels and not any(self._is_withheld(label.lemma or "") for label in labels):
                    count -= 1
                    yield LabelledDocument(f"{GENERATED}-{count}", self._lang, text, tuple(labels), GENERATED)

    def in_cases(self, lists: Sequence[str], cases: Collection[str]) -> tuple[str, str] | None:
        """A name with a word from each list and one form for all those cases: that form, and its base form."""
        for _ in range(_ATTEMPTS):
            seed, drawn = self._random.random(), set()
            with suppress(NoSuchForm):
                for case in sorted(cases):
                    self._grammar.random.seed(seed)
                    drawn.add(tuple([self._grammar.phrase(name, case) for name in lists]))
                form, lemma = map(" ".join, zip(*drawn.pop(), strict=True))
                if not drawn and not self._is_withheld(lemma):
                    return form, lemma
        return None

    def replaced(self, document: LabelledDocument) -> LabelledDocument:
        """Each chosen entity gets one new name throughout, in the cases of the old. Only those keep a lemma."""
        by_entity = defaultdict(list)
        for label in document.labels:
            by_entity[label.entity_id, label.type].append(label)
        new: dict[Label, tuple[str, str]] = {}
        for (entity_id, kind), labels in by_entity.items():
            # A nationality is labelled a person, with its country's id.
            nationality = kind == "PER" and not (entity_id or "").upper().startswith("PER")
            if not nationality and self._random.random() < _REPLACED_SHARE.get(kind or "", 0):
                new.update(self._replacements(document.text, labels, kind or ""))
        text, position, moved = "", 0, []
        for label in sorted(document.labels, key=lambda label: label.parts):
            start, end = label.parts[0]
            if start >= position:
                form, lemma = new.get(label, (document.text[start:end], None))
                text += document.text[position:start]
                if lemma and text.rstrip(" ")[-1:] in ("", ".", "\n"):
                    form = form[0].upper() + form[1:]
                moved.append(Label(((len(text), len(text) + len(form)),), lemma, label.type))
                text, position = text + form, end
        return document._replace(text=text + document.text[position:], labels=tuple(moved), corpus=REPLACED)

    def _replacements(
        self, text: str, labels: Sequence[Label], kind: str
    ) -> Iterator[tuple[Label, tuple[str, str]]]:
        pairs = [(join_parts(text, label.parts).split(), (label.lemma or "").split()) for label in labels]
        classes = [
            name for name in self._grammar.declension.classes if name.startswith(("noun", "adj", "place"))
        ]
        if kind == "PER":
            longest = max((lemma for _, lemma in pairs), key=len) or [""]
            female = longest[0] in self._women or self._language.looks_feminine(longest[-1].lower())
            classes = ["given_f", "surname_f"] if female else ["given_m", "surname_m"]
        seed = self._random.random()
        for label, (form, lemma) in zip(labels, pairs, strict=True):
            cases = self._cases(form, lemma, classes)
            if not cases:
                continue
            case = self._random.choice(cases)
            self._grammar.random.seed(seed)
            with suppress(NoSuchForm):
                words = [self._grammar.phrase(name, case) for name in (classes if kind == "PER" else [kind])]
                new_form, new_lemma = map(" ".join, zip(*words[-len(form) :], strict=True))
                if '"' not in self._language.alphabet.fold(new_form) and not self._is_withheld(new_lemma):
                    yield label, (new_form, new_lemma)

    def _cases(self, form: list[str], lemma: list[str], classes: Sequence[str]) -> list[str]:
        if len(form) != len(lemma):
            return []
        declension = self._grammar.declension
        changed = [(w.lower(), b.lower()) for w, b in zip(form, lemma, strict=True) if w.lower() != b.lower()]
        if not changed:
            return [NOMINATIVE]
        return [
            case
            for case in declension.cases
            if case != "voc"
            and all(any(w in declension.inflect(b, name, case) for name in classes) for w, b in changed)
        ]

    def _is_withheld(self, lemma: str) -> bool:
        folded = self._language.alphabet.fold(lemma)
        return folded in self._withheld or any(word in self._withheld for word in folded.split())


def recased(document: LabelledDocument, change: Callable[[str], str]) -> LabelledDocument:
    text = change(document.text)
    if len(text) != len(document.text):
        return document
    labels = tuple(label._replace(lemma=label.lemma and change(label.lemma)) for label in document.labels)
    return document._replace(text=text, labels=labels)


def concatenated(documents: Iterable[LabelledDocument], random: Random) -> LabelledDocument:
    text, labels = "", []
    for document in documents:
        labels += [
            label._replace(parts=tuple((a + len(text), b + len(text)) for a, b in label.parts))
            for label in document.labels
        ]
        text += document.text + random.choice(
            [" ", " ", "\n", "\n" * 8] if document.text.endswith(".") else ["\n"]
        )
    return document._replace(text=text, labels=tuple(labels))
