"""The shipped models on every test set, beside the published records."""

from typing import NamedTuple

from benchmarks.markdown import Cell, table
from benchmarks.setting import Setting
from benchmarks.systems.catalogue import SLAVICNER_LANGUAGES
from jrcnorm.datasets.selection import LabelledSet
from jrcnorm.evaluation.breakdown import Figures, breakdown, figure_at
from jrcnorm.evaluation.error_kinds import KINDS
from jrcnorm.evaluation.own_system import OwnSystem
from jrcnorm.evaluation.predictions import Answers
from jrcnorm.evaluation.report import score
from jrcnorm.evaluation.spans import linking_tallies, with_gold_types
from jrcnorm.linking.corpus import merge_ids
from jrcnorm.mention import TYPES

_NAMED, _GENERIC, _POLEVAL = "RuNormAS named", "RuNormAS generic", "PolEval, held-out documents"
_CROSS, _SINGLE = "SlavicNER cross-topic", "SlavicNER single-topic-out"

_PUBLIC = {
    _NAMED: ("runormas-named", "test"),
    _GENERIC: ("runormas-generic", "test"),
    _CROSS: ("slavicner", "cross-topic"),
    _SINGLE: ("slavicner", "single-topic-out"),
    _POLEVAL: ("poleval", "test"),
}


class _Headline(NamedTuple):
    set: str
    measure: str
    path: str
    published: str = ""


_HEADLINES = (
    _Headline(_NAMED, "base forms", "base_forms.accuracy", "98.15"),
    _Headline(_GENERIC, "base forms", "base_forms.accuracy", "98.01"),
    _Headline(_CROSS, "base forms", "base_forms.accuracy", "96.1, on the whole test"),
    _Headline(_SINGLE, "base forms, mean over languages", "base_forms.language_mean.accuracy"),
    _Headline(_POLEVAL, "base forms", "base_forms.accuracy", "89.4, on the task's own test"),
    _Headline(_CROSS, "recognition F1", "recognition.f1", "92.2, on the whole test"),
    _Headline(_SINGLE, "recognition F1", "recognition.f1"),
)


def measure(setting: Setting) -> Figures:
    pipeline = OwnSystem()
    figures = {}
    for title, (corpus, split) in _PUBLIC.items():
        labelled = setting.test_set(corpus, split)
        predictions = pipeline.predict(labelled.documents)
        figures[title] = score(labelled._replace(name=title), predictions)
        if predictions.on_spans and predictions.found:
            documents = labelled.documents
            typed = with_gold_types(documents, _merged(labelled, predictions.on_spans))
            found = _merged(labelled, predictions.found)
            figures[title]["linking_gold_spans_merged"] = breakdown(linking_tallies(documents, typed))
            figures[title]["linking_end_to_end_merged"] = breakdown(linking_tallies(documents, found))
    return figures


def _merged(labelled: LabelledSet, answers: Answers) -> Answers:
    pairs = zip(labelled.documents, answers, strict=True)
    merged = merge_ids((document.lang, mention) for document, mentions in pairs for mention in mentions)
    return [[m._replace(entity_id=merged.get(m.entity_id, m.entity_id)) for m in found] for found in answers]


def tables(figures: Figures) -> dict[str, str]:
    return {
        "headlines": _headlines(figures),
        "base-forms": _base_forms(figures),
        "unchanged": _unchanged(figures),
        "languages": _languages(figures),
        "stages": _stages(figures),
        "errors": _errors(figures),
        "recognition": _recognition(figures),
        "linking": _linking(figures),
    }


def _headlines(figures: Figures) -> str:
    rows = [
        [line.set, line.measure, f"{figure_at(figures[line.set], line.path):.2f}", line.published]
        for line in _HEADLINES
    ]
    header = ("test", "measure", "jrcnorm", "best, as published")
    return f"{table(header, rows)}\n\nSignature, for SlavicNER's six languages: `{figures[_SINGLE]['signature']}`."


def _base_forms(figures: Figures) -> str:
    rows = []
    for title, report in figures.items():
        forms = report["base_forms"]
        unseen = forms.get("unseen", {})
        covered = [forms.get("by_coverage", {}).get(share, {}).get("accuracy") for share in ("95%", "90%")]
        bare = report["bare_names"]["accuracy"]
        rows.append([title, forms["count"], unseen.get("count"), unseen.get("accuracy"), bare, *covered])
    header = ("test", "spans", "of them unseen", "on unseen", "without context", "surest 95%", "surest 90%")
    return table(header, rows)


def _unchanged(figures: Figures) -> str:
    rows = []
    for title, report in figures.items():
        row: list[Cell] = [title]
        for section in ("base_forms", "bare_names"):
            count, changed = (report[section]["already_base"][key] for key in ("count", "changed"))
            row += [count, f"{changed:.2f}"]
        rows.append(row)
    return table(("test", "spans in base form", "% changed", "bare base forms", "% changed"), rows)


def _languages(figures: Figures) -> str:
    rows = [
        [title, name, *(figures[title][section]["by_language"][lang][key] for lang in SLAVICNER_LANGUAGES)]
        for name, section, key, titles in (
            ("base forms", "base_forms", "accuracy", (_CROSS, _SINGLE)),
            ("recognition F1", "recognition", "f1", (_CROSS, _SINGLE)),
        )
        for title in titles
    ]
    return table(("test", "measure", *SLAVICNER_LANGUAGES), rows)


def _stages(figures: Figures) -> str:
    by_set = {title: report["base_forms"]["by_stage"] for title, report in figures.items()}
    stages = sorted({stage for by_stage in by_set.values() for stage in by_stage})
    rows = [
        [title, *("{accuracy:.1f} of {count:,}".format(**row[s]) if s in row else None for s in stages)]
        for title, row in by_set.items()
    ]
    return table(("test", *stages), rows)


def _errors(figures: Figures) -> str:
    errors = {title: report["base_forms"]["errors"] for title, report in figures.items()}
    return table(
        ("test", *KINDS), [[title, *(row[k]["count"] for k in KINDS)] for title, row in errors.items()]
    )


def _recognition(figures: Figures) -> str:
    rows = []
    for title in (_CROSS, _SINGLE):
        found = figures[title]["recognition"]
        rows.append([title, found["precision"], found["recall"], *(found["by_type"][t]["f1"] for t in TYPES)])
    return table(("test", "precision", "recall", *(f"{type_} F1" for type_ in TYPES)), rows)


def _linking(figures: Figures) -> str:
    rows = []
    for title in (_CROSS, _SINGLE):
        for spans, section in (("gold", "linking_gold_spans"), ("found", "linking_end_to_end")):
            alone, merged = figures[title][section], figures[title][f"{section}_merged"]
            scores = [side[key] for side in (alone, merged) for key in ("precision", "recall", "f1")]
            rows.append([title, spans, *scores, f"{merged['f1'] - alone['f1']:+.1f}"])
    return table(("test", "spans", "P", "R", "F1", "P after `link`", "R", "F1", "gain"), rows)
