"""One Normalizer a language, all with the same options, each loaded when first needed."""

from typing import Any

from jrcnorm.normalizer import Normalizer


class Normalizers:
    def __init__(self, options: dict[str, Any]) -> None:
        self.options = options
        self._loaded: dict[str, Normalizer] = {}

    def __getitem__(self, lang: str) -> Normalizer:
        if lang not in self._loaded:
            self._loaded[lang] = Normalizer(lang, **self.options)
        return self._loaded[lang]

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads its own."""
        return Normalizers, (self.options,)
