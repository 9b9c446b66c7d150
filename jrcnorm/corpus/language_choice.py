"""Decides a record's language: the one given, else its own `lang`, else the one detected."""

from collections import defaultdict
from collections.abc import Iterable

from jrcnorm.corpus.detection import detect_language
from jrcnorm.files.records import Record, Reject
from jrcnorm.language import LANGUAGES, language_code


def stated_language(record: Record) -> str:
    own = record.fields.get("lang")
    code = language_code(own) if isinstance(own, str) else ""
    return "" if code == "und" else code


def is_overruled(record: Record, given: str) -> bool:
    return stated_language(record) not in ("", given)


def by_language(
    entries: Iterable[Record | Reject], given: str | None
) -> tuple[dict[str, dict[int, Record]], dict[int, Reject]]:
    """The records of each language, and the rejects, all by their index among the entries."""
    records: dict[str, dict[int, Record]] = defaultdict(dict)
    rejects = {}
    for index, entry in enumerate(entries):
        if isinstance(entry, Reject):
            rejects[index] = entry
        elif isinstance(lang := choose_language(entry, given), Reject):
            rejects[index] = lang
        else:
            records[lang][index] = entry
    return records, rejects


def choose_language(record: Record, given: str | None) -> str | Reject:
    """One of LANGUAGES, or "" for a text with no letters, in which there is nothing to detect or find."""
    if given:
        return given
    if lang := stated_language(record):
        fault = f"its lang is {record.fields['lang']!r}"
    elif record.is_name:
        reason = "a bare name does not show its language; give each a lang, or pass --lang if all share one"
        return Reject(record.place, reason, record.fields)
    elif not any(map(str.isalpha, record.text)):
        return ""
    else:
        if not (lang := detect_language(record.text)):
            return Reject(record.place, "its language is unclear; give the record a lang", record.fields)
        fault = f"its language was detected as {lang!r}"
    if lang in LANGUAGES:
        return lang
    reason = f"{fault}, not one of {', '.join(LANGUAGES)}; if that is wrong, give the record its lang"
    return Reject(record.place, reason, record.fields)
