"""Imported before torch by the package's entry points, so that a missing extra gives one clear line."""

from importlib.util import find_spec

from jrcnorm.errors import JrcnormError

for _package in ("nltk", "safetensors", "torch", "transformers"):
    if not find_spec(_package):
        raise JrcnormError(f"a pretrained encoder needs {_package}; install jrcnorm with the extra [bert]")
