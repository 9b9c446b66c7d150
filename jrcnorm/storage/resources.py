"""Where the models, lexicons and learned rules lie: in the package, or in a folder from `jrcnorm rebuild`."""

from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parent.parent
# A wheel has these two folders inside the package, and a clone beside it.
_ROOT = _PACKAGE if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent
RULES, LEXICONS, MODELS = _ROOT / "rules", _ROOT / "lexicons", _PACKAGE / "models"
ENTITIES = "entities"


class Resources(NamedTuple):
    models: Path = MODELS
    lexicons: Path = LEXICONS
    rules: Path = RULES

    @classmethod
    def under(cls, folder: Path) -> "Resources":
        """The layout of the repository, so that rebuilding into a checkout replaces what ships."""
        return cls(folder / "jrcnorm" / "models", folder / "lexicons", folder / "rules")

    @property
    def classifier(self) -> Path:
        return self.models / "endings"

    @property
    def guesser(self) -> Path:
        return self.models / "guesser"

    @property
    def lemmatizer(self) -> Path:
        return self.models / "words"

    @property
    def entities(self) -> Path:
        """A folder that was rebuilt without the entity table uses the shipped one."""
        own = self.lexicons / ENTITIES
        return own if own.is_dir() else LEXICONS / ENTITIES

    @property
    def has_old_ids(self) -> bool:
        """The lexicons of 0.2.1 carry ids, which the entity table replaces."""
        return (self.lexicons / "entity_keys.tsv.gz").exists()

    @property
    def spelling_weights(self) -> Path:
        return self.lexicons / "matcher" / "weights.tsv.gz"

    @property
    def given_names(self) -> Path:
        return self.lexicons / "matcher" / "given_names.tsv.gz"

    @property
    def legal_forms(self) -> Path:
        return self.lexicons / "matcher" / "legal_forms.tsv.gz"

    def guesser_for(self, classifier: object) -> Path:
        """A classifier's folder may bring its own guesser."""
        own = isinstance(classifier, Path) and (classifier / "guesser").is_dir()
        return Path(str(classifier), "guesser") if own else self.guesser

    def names(self, lang: str) -> Path:
        return self.lexicons / lang / "names.tsv.gz"

    def words(self, lang: str) -> Path:
        return self.lexicons / lang / "words.npz"

    def lemmas(self, lang: str) -> Path:
        return self.lexicons / lang / "lemmas.npz"

    def suffixes(self, lang: str) -> Path:
        return self.rules / lang / "suffixes.tsv"


SHIPPED = Resources()
