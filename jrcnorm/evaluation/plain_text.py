"""Figures as lines for a terminal."""

from collections.abc import Iterator

from jrcnorm.evaluation.breakdown import Figures

_LABEL_WIDTH = 28
_ERROR_FIELDS = ("kind", "count", "lang", "form", "gold", "predicted", "stage", "document")
_MISSING_SHOWN = 10


def report_lines(report: Figures) -> Iterator[str]:
    yield f"{report['set']}: {report['documents']} documents"
    yield from _system_lines(report)
    if against := report.get("against"):
        yield f"\nDifference from the other system, with its 95% interval (seed {against['seed']})"
        yield from _system_lines(against)
    if errors := report.get("error_list"):
        yield "\n" + "\t".join(_ERROR_FIELDS)
        for error in errors:
            yield "\t".join(" ".join(str(error[field]).split()) for field in _ERROR_FIELDS)


def _system_lines(report: Figures) -> Iterator[str]:
    yield f"signature: {report['signature']}"
    if missing := report["missing"]:
        more = ", ... (--json lists all)" if len(missing) > _MISSING_SHOWN else ""
        yield f"no response for {len(missing)} documents: {', '.join(missing[:_MISSING_SHOWN])}{more}"
    for name, figures in report.items():
        if isinstance(figures, dict) and name != "against":
            yield from _figure_lines(name, figures, depth=0)


def _figure_lines(name: str, figures: Figures, depth: int) -> Iterator[str]:
    if not figures:
        return
    label = "  " * depth + name.replace("_", " ")
    cells = [
        f"{key} {value:6.2f}" if isinstance(value, float) else f"{key} {value}"
        for key, value in figures.items()
        if not isinstance(value, dict)
    ]
    yield f"{label:<{_LABEL_WIDTH}}{'  '.join(cells)}".rstrip()
    for key, value in figures.items():
        if isinstance(value, dict):
            yield from _figure_lines(key, value, depth + 1)
