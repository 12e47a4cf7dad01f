"""Keeping the results of costly steps, within a budget of pixels."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Result = TypeVar("Result")

_PIXELS = 20 * 10**6  # About 80 MB.
_ENTRIES = 64


class Cache(Generic[Result]):
    """What was used longest ago goes first. The newest result stays, whatever its `area`."""

    def __init__(self, area: Callable[[Result], int]) -> None:
        self._area = area
        self._results: dict[Hashable, Result] = {}

    def get(self, key: Hashable, make: Callable[[], Result]) -> Result:
        results = self._results
        results[key] = results.pop(key) if key in results else make()
        while len(results) > 1 and self._is_over_budget():
            del results[next(iter(results))]
        return results[key]

    def _is_over_budget(self) -> bool:
        results = self._results.values()
        return len(results) > _ENTRIES or sum(map(self._area, results)) > _PIXELS
