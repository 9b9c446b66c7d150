"""Loads a classifier of any kind from its folder."""

from pathlib import Path

from jrcnorm.classifier.endings import EndingModel
from jrcnorm.classifier.protocol import EndingClassifier
from jrcnorm.errors import JrcnormError
from jrcnorm.resources import Resources
from jrcnorm.stored import read_manifest


def load_classifier(folder: Path, lang: str, resources: Resources) -> EndingClassifier:
    manifest = read_manifest(folder)
    languages = manifest.get("languages", [])
    if lang not in languages:
        raise JrcnormError(
            f"the model at {folder} knows {', '.join(languages)}, not {lang}; train it on {lang}"
        )
    if manifest.get("kind") == "bert":
        from jrcnorm.bert.classifier import load

        return load(folder)
    return EndingModel(folder, resources)
