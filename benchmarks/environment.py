"""The peers' own environment, which keeps their pins away from ours, and the size of what is installed."""

import shutil
import subprocess
import sys
import venv
from collections.abc import Iterable, Sequence
from configparser import ConfigParser
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.requirements import Requirement

from benchmarks.setting import REPOSITORY
from benchmarks.systems.catalogue import SPACY_MODELS, SYSTEMS, spacy_model
from jrcnorm.errors import JrcnormError

REQUIREMENTS = REPOSITORY / "benchmarks" / "peers-requirements.txt"


def peers_python(environment: Path) -> Path:
    return environment / "bin" / "python"


def set_up_peers(environment: Path, languages: Sequence[str] = SYSTEMS["spacy"].languages) -> None:
    """Installs whatever the environment lacks."""
    if not peers_python(environment).exists():
        venv.create(environment, with_pip=True)
    subprocess.run([peers_python(environment), "-m", "pip", "install", "-q", "-r", REQUIREMENTS], check=True)
    if all(spacy_model(environment, lang) for lang in languages):
        return
    if not shutil.which("micromamba"):
        raise JrcnormError("spaCy's models come from conda-forge; install micromamba and run this again")
    models = [f"spacy-model-{lang}_core_news_md=3.8" for lang in languages]
    create = ["micromamba", "create", "-y", "-q", "--no-deps", "-c", "conda-forge"]
    subprocess.run([*create, "-p", str(environment / SPACY_MODELS), *models], check=True)


def installed_megabytes(system: str, environment: Path) -> float:
    """The system with its required dependencies and the models of all its languages, without bytecode."""
    if system == "jrcnorm":
        # An editable install's metadata lists neither the files nor today's requirements.
        setup = ConfigParser()
        setup.read(REPOSITORY / "setup.cfg", "utf-8")
        files = _required_files(setup["options"]["install_requires"].strip().splitlines(), sys.path)
        folders = [REPOSITORY / name for name in ("jrcnorm", "rules", "lexicons")]
    else:
        files = _required_files(SYSTEMS[system].distributions, _search_path(environment))
        languages = SYSTEMS[system].languages if system == "spacy" else ()
        folders = [folder for lang in languages for folder in spacy_model(environment, lang)]
    files.update(path for folder in folders for path in folder.rglob("*"))
    return sum(path.stat().st_size for path in files if path.suffix != ".pyc" and path.is_file()) / 1e6


def version(system: str, environment: Path) -> str:
    names = SYSTEMS[system].distributions
    return _distribution(names[0], _search_path(environment)).version if names else ""


def _search_path(environment: Path) -> list[str]:
    return [str(path) for path in environment.glob("lib/python*/site-packages")]


def _distribution(name: str, search_path: list[str]) -> Distribution:
    for distribution in distributions(name=name, path=search_path):
        return distribution
    raise JrcnormError(f"{name} is required and not installed; install it")


def _required_files(requirements: Iterable[str], search_path: list[str]) -> set[Path]:
    files: set[Path] = set()
    pending, seen = list(requirements), set()
    while pending:
        requirement = Requirement(pending.pop())
        if requirement.name in seen or (
            requirement.marker and not requirement.marker.evaluate({"extra": ""})
        ):
            continue
        seen.add(requirement.name)
        distribution = _distribution(requirement.name, search_path)
        files.update(Path(file.locate()) for file in distribution.files or ())
        pending += distribution.requires or ()
    return files
