"""Decides a record's language: the one given, else its own `lang`, else the one detected."""

from functools import cache
from typing import Any

from jrcnorm.files.records import Record, Reject
from jrcnorm.language import LANGUAGES, language_code

# The detector is slower than the whole pipeline, so it sees more than the opening only when in doubt.
_OPENING_CHARS = 400
_SURE_OF_OPENING = 0.7
_MOST_CHARS = 4000
_LEAST_PROBABILITY = 0.5

_UNSTATED = ("", "und")


def choose_language(record: Record, given: str | None) -> str | Reject:
    """One of LANGUAGES, or "" for a text with no letters, in which there is nothing to detect or find."""
    if given:
        return given
    own = record.fields.get("lang")
    lang = language_code(own) if isinstance(own, str) else ""
    if lang not in _UNSTATED:
        fault = f"its lang is {own!r}"
    elif record.is_name:
        return Reject(record.place, "a bare name does not show its language; pass --lang", record.fields)
    elif not any(map(str.isalpha, record.text)):
        return ""
    else:
        lang, probability = _detect(record.text)
        if probability < _LEAST_PROBABILITY:
            return Reject(record.place, "its language is unclear; pass --lang or add a lang", record.fields)
        fault = f"its language was detected as {lang!r}"
    if lang in LANGUAGES:
        return lang
    reason = f"{fault}, not one of {', '.join(LANGUAGES)}; if that is wrong, pass --lang"
    return Reject(record.place, reason, record.fields)


def _detect(text: str) -> tuple[str, float]:
    lang, probability = _detector().classify(text[:_OPENING_CHARS])
    if len(text) > _OPENING_CHARS and (probability < _SURE_OF_OPENING or lang not in LANGUAGES):
        lang, probability = _detector().classify(text[:_MOST_CHARS])
    return lang, probability


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
