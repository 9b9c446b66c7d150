"""Leaves every name as it is."""

from benchmarks.systems.interface import System


class Adapter(System):
    def normalize(self, name: str) -> str:
        return name
