"""Watch lists: are listed names found in every case, and near misses left alone?

The names come from tests/cases/watchlist. Each surname gets three given names, which makes 210 names
a language. Odd rows are the development half, even rows the test half. Both halves are on one list.
"""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.setting import REPOSITORY
from benchmarks.side_results import save
from jrcnorm.evaluation.tally import percent
from jrcnorm.language import LANGUAGES, load_language
from jrcnorm.normalizer import Normalizer

Row = dict[str, str]

_HALVES = ("development", "test")
_TYPES = {"person": "PER", "place": "LOC", "org": "ORG"}
_GIVEN_NAMES_EACH = 3


class Entry(NamedTuple):
    half: str
    role: str
    gender: str
    forms: dict[str, str]
    near_misses: list[str]


class Trial(NamedTuple):
    entry: Entry
    measure: str
    frame: str
    form: str


def _table(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _entries(lang: str, cases: list[str]) -> Iterator[Entry]:
    rows = _table(REPOSITORY / "tests" / "cases" / "watchlist" / f"{lang}.tsv")
    for parity, half in enumerate(_HALVES):
        own = rows[parity::2]
        given = {sex: [row for row in own if (row["role"], row["gender"]) == ("given", sex)] for sex in "mf"}
        for number, row in enumerate(own):
            if row["role"] in _TYPES:
                yield Entry(half, row["role"], "", {case: row[case] for case in cases}, [])
            for turn in range(number, number + _GIVEN_NAMES_EACH) if row["role"] == "surname" else ():
                same, other = (given[sex] for sex in sorted("mf", key=lambda sex: sex != row["gender"]))
                first = same[turn % len(same)]
                same_stem, _, other_gender = row["near_miss"].partition("/")
                counterpart = first["near_miss"].partition("/")[0] or other[turn % len(other)]["nom"]
                near = [f"{first['nom']} {same_stem}"] * bool(same_stem)
                near.append(f"{counterpart} {other_gender or row['nom']}")
                yield Entry(half, "person", row["gender"], {c: f"{first[c]} {row[c]}" for c in cases}, near)


def _trials(entries: list[Entry], frames: dict[str, Row]) -> Iterator[Trial]:
    listed = {entry.forms["nom"] for entry in entries}
    for entry in entries:
        for case, form in entry.forms.items():
            yield Trial(entry, "recall", frames[case][entry.role], form)
            if entry.role == "person":
                yield Trial(entry, "surname_first", frames[case]["person"], " ".join(form.split()[::-1]))
        for name in entry.near_misses:
            if name not in listed:
                yield Trial(entry, "near_misses_rejected", frames["nom"]["person"], name)


def _outcomes(lang: str, typed: bool, data: Path | None) -> Iterator[tuple[Trial, bool]]:
    frames = {
        row["case"]: row
        for row in _table(Path(__file__).with_name("sentence_frames.tsv"))
        if row["lang"] == lang
    }
    entries = list(_entries(lang, list(frames)))
    lines = [f"{e.forms['nom']}\t{_TYPES[e.role]}\t{e.gender}" if typed else e.forms["nom"] for e in entries]
    with TemporaryDirectory() as folder:
        path = Path(folder, "list.txt")
        path.write_text("\n".join(["name\ttype\tgender"] * typed + lines), encoding="utf-8")
        normalizer = Normalizer(lang, names=path, data=data)
    trials = list(_trials(entries, frames))
    for trial, mentions in zip(trials, normalizer.pipe(t.frame.format(t.form) for t in trials), strict=True):
        hits = [(mention.text, mention.lemma) for mention in mentions if mention.source == "list"]
        if trial.measure == "near_misses_rejected":
            yield trial, not hits
        else:
            yield trial, (trial.form, trial.entry.forms["nom"]) in hits


def _other_spellings(names: Path, sentences: Path, data: Path | None, errors: bool) -> dict[str, float]:
    """Each sentence has a listed name, or a near miss that must not get its id."""
    rows = [row for row in _table(sentences) if row["lang"] in LANGUAGES]
    normalizers = {lang: Normalizer(lang, names=names, data=data) for lang in {row["lang"] for row in rows}}
    outcomes: dict[str, Counter[bool]] = defaultdict(Counter)
    for row in rows:
        start, wanted = row["text"].index(row["mention"]), row["expect"] == "match"
        hits = [m for m in normalizers[row["lang"]].find(row["text"]) if m.entity_id == row["id"]]
        right = (
            any(m.start < start + len(row["mention"]) and start < m.end for m in hits) if wanted else not hits
        )
        outcomes["found" if wanted else "near_misses_rejected"][right] += 1
        if errors and not right:
            print(*row.values(), sep="\t")
    return {name: round(percent(seen[True], seen.total()), 1) for name, seen in outcomes.items()} | {
        "sentences": len(rows)
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.watch_lists", description=__doc__)
    parser.add_argument("--rebuilt", type=Path, help="a folder from jrcnorm rebuild; nothing is then saved")
    parser.add_argument("--errors", action="store_true", help="list the development half's errors")
    parser.add_argument(
        "--only",
        nargs=2,
        type=Path,
        metavar=("LIST", "SENTENCES"),
        help="score just these, in the format of tests/cases/sanctions",
    )
    args = parser.parse_args()
    own = REPOSITORY / "tests" / "cases" / "sanctions"
    names, sentences = args.only or (own / "list.csv", own / "sentences.tsv")
    spellings = {"other spellings": _other_spellings(names, sentences, args.rebuilt, args.errors)}
    if args.only:
        return save("watch_lists", spellings, keep=False)
    counts: dict[tuple[str, str, str, str], Counter[bool]] = defaultdict(Counter)
    for kind in ("with_type_and_gender", "names_only"):
        for lang in dict.fromkeys(load_language(lang).tables for lang in LANGUAGES):
            for trial, right in _outcomes(lang, kind != "names_only", args.rebuilt):
                for scope in ("all", lang):
                    counts[kind, trial.entry.half, trial.measure, scope][right] += 1
                if args.errors and not right and trial.entry.half == "development":
                    print(
                        kind,
                        lang,
                        trial.measure,
                        trial.entry.forms["nom"],
                        trial.frame.format(trial.form),
                        sep="\t",
                    )
    figures: dict[str, dict[str, float]] = defaultdict(dict)
    for (kind, half, measure, scope), outcomes in sorted(counts.items()):
        row = figures[f"{kind}, {half} half, {measure}"]
        row[scope] = round(percent(outcomes[True], outcomes.total()), 1)
        row.setdefault("sentences", outcomes.total())
    save("watch_lists", figures | spellings, keep=args.rebuilt is None)


if __name__ == "__main__":
    main()
