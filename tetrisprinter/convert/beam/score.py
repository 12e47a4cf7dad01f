"""A state's score: a weighted sum of its features. Lower is better.

The weights are whole numbers, so every machine ranks states alike. A gap of 100 between two
scores makes the lower state about e times as likely to lie on the way to the best plan.
`tools/fit_score.py` fits them.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tetrisprinter.convert.beam.bits import Ints, words
from tetrisprinter.convert.beam.features import Surveyor
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.beam.target import Target

Weights = Mapping[str, int]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_BYTES_A_PLANE = 40_000  # Scoring this much at a time keeps the planes in the processor's cache.


@cache
def stored_weights(name: str) -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_bytes())[name]
    return weights


class Scorer:
    def __init__(self, target: Target, weights: Weights | None = None) -> None:
        weights = weights or stored_weights("painted" if target.sharing is None else "fixed")
        self.surveyor = Surveyor(target)
        self._batch = _BYTES_A_PLANE // target.stride
        self._counted = [name.split(", ") for name in weights if ", " in name]
        self._totaled = [name for name in weights if ", " not in name]
        self._count_weights = _floats([weights[", ".join(pair)] for pair in self._counted])
        self._total_weights = _floats([weights[name] for name in self._totaled])

    def score(self, states: States) -> Ints:
        batches = -(-states.size // self._batch)
        size = -(-states.size // batches)
        parts = (states.part(slice(at, at + size)) for at in range(0, states.size, size))
        return np.concatenate([self._score_batch(part) for part in parts])

    def _score_batch(self, states: States) -> Ints:
        kinds, situations, totals = self.surveyor.survey(states)
        cells = np.empty_like(states.filled)
        cell_words = words(cells).reshape(-1)
        counts = np.empty((len(self._counted), cell_words.size), np.uint8)
        for counted, (kind, situation) in zip(counts, self._counted, strict=True):
            np.bitwise_and(kinds[kind], situations[situation], out=cells)
            np.bitwise_count(cell_words, out=counted)
        by_word = (self._count_weights @ counts.astype(np.float32)).reshape(states.size, -1)
        total = self._total_weights @ _floats([totals[name] for name in self._totaled])
        for word in by_word.T:
            total += word
        return total.astype(np.intp)


def _floats(numbers: ArrayLike) -> NDArray[np.float32]:
    """numpy multiplies floats fastest, and whole numbers of this size stay exact in them."""
    return np.array(numbers, np.float32)
