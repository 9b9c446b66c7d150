"""Accuracy against speed, one panel for each language."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from benchmarks.systems.catalogue import SLAVICNER_LANGUAGES, SYSTEMS
from jrcnorm.evaluation.breakdown import Figures

_MARKERS = "*.osD^vPX"


def draw(peers: Figures, path: Path) -> None:
    figure = Figure(figsize=(9, 5.6), layout="constrained")
    panels = figure.subplots(2, 3, sharex=True, sharey=True).flat
    legend = {}
    for panel, lang in zip(panels, SLAVICNER_LANGUAGES, strict=True):
        panel.set(title=lang, xscale="log")
        panel.grid(alpha=0.25)
        for number, (system, entry) in enumerate(SYSTEMS.items()):
            if lang not in entry.languages:
                continue
            accuracy, speed = peers[system]["accuracy"][lang], peers[system]["cost"][lang]["per_second"]
            if system == "unchanged":
                legend[entry.title] = panel.axhline(accuracy, color="grey", linestyle="--", linewidth=1)
            else:
                size = 180 if system == "jrcnorm" else 45
                legend[entry.title] = panel.scatter(
                    speed, accuracy, size, f"C{number}", marker=_MARKERS[number]
                )
    figure.supxlabel("spans a second, one core")
    figure.supylabel("base forms right, % (SlavicNER single-topic-out)")
    figure.legend(legend.values(), legend.keys(), loc="outside right center", frameon=False)
    # With a fixed salt and no date, equal figures give an equal file.
    with rc_context({"svg.hashsalt": "jrcnorm", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})
