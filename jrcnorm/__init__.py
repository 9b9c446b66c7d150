"""Names in Slavic news: found, put in their base form and linked."""

from jrcnorm.errors import JrcnormError
from jrcnorm.lemmas.explanation import Explanation
from jrcnorm.lemmas.protocol import EndingClassifier, Phrase, Reading
from jrcnorm.lexicon.names import Name
from jrcnorm.linking.entity import Entity
from jrcnorm.mention import Mention, Token
from jrcnorm.normalizer import Normalizer
from jrcnorm.text.terms import terms
from jrcnorm.version import VERSION as __version__

__all__ = [
    "EndingClassifier",
    "Entity",
    "Explanation",
    "JrcnormError",
    "Mention",
    "Name",
    "Normalizer",
    "Phrase",
    "Reading",
    "Token",
    "__version__",
    "terms",
]
