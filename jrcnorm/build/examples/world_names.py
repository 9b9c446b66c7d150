"""Companies, media, works and events from Wikidata, so that training meets more than the corpora's few."""

from collections import defaultdict
from pathlib import Path

import regex

from jrcnorm.build.tables.person_names import NameLists

# By the English name of what a thing is an instance of.
_KINDS = {
    "PRO": regex.compile(
        r"newspaper|magazine|website|software|film$|television (series|program)|model$|video game$"
    ),
    "ORG": regex.compile(
        r"business|enterprise|company|club|team$|university|party|organization|agency|airline|bank|"
        r"channel|television station"
    ),
    "EVT": regex.compile(r"sporting event|festival|award$|championship"),
}
_PLAIN_NAME = regex.compile(r"[A-Z][\w&.'-]+(?: [\w&.'-]+){0,3}", regex.ASCII)
_DECLINABLE = regex.compile(r"\w{3,}[abdfgklmnprstv]")


def world_names(data: Path, latin: bool) -> NameLists:
    """Entries for the grammar's lists ORG, PRO and EVT. Among Latin letters, a one-word brand also declines."""
    folder = data / "names" / "xfactr-aliases"
    kinds = {}
    for line in (folder / "mTRExf_instanceof.txt").read_text(encoding="utf-8").splitlines():
        entity, *classes = line.split("\t")
        kinds[entity] = next(
            (kind for kind, pattern in _KINDS.items() if any(map(pattern.search, classes))), None
        )
    lists = defaultdict(set)
    for line in (folder / "en.txt").read_text(encoding="utf-8").splitlines():
        entity, *aliases = line.split("\t")
        if kind := kinds.get(entity):
            for alias in filter(_PLAIN_NAME.fullmatch, aliases):
                lists[kind].update(
                    [alias, f"{alias}/place"] if latin and _DECLINABLE.fullmatch(alias) else [alias]
                )
    return lists
