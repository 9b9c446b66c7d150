"""The tables in `rules/` that all languages share."""

import re
from functools import cache

from jrcnorm.storage.resources import RULES


def rule_rows(file_name: str) -> list[list[str]]:
    return table_rows((RULES / file_name).read_text(encoding="utf-8"))


def table_rows(text: str) -> list[list[str]]:
    return [line.split("\t") for line in text.splitlines() if line and not line.startswith("#")]


@cache
def name_part(kind: str) -> re.Pattern[str]:
    patterns = {row[0]: row[1] for row in rule_rows("name_parts.tsv")}
    return re.compile(patterns[kind])
