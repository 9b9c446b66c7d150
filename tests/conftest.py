from functools import cache

import pytest
from hypothesis import settings

from jrcnorm import Normalizer

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shipped():
    """Gives the default Normalizer of a language, made once."""
    return cache(Normalizer)
