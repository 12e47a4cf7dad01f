"""What the two fitters share: pictures to learn from, regression, and the file of weights."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.beam.score import Weights
from tetrisprinter.convert.beam.search import Beam, Search
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.placing import picture_left, well_inks
from tetrisprinter.convert.sharing import sharings
from tetrisprinter.game import ARTICLE_WIDTH
from tools.made_up import made_up_sprite

# A line for each pair of a good and a bad example: the bad one's features less the good one's.
Table = NDArray[np.int16]
Floats = NDArray[np.float64]

RIDGE = 40.0


def lesson(seed: int, painted: bool) -> Target:
    colors = 4 + seed % 9 if painted else (3, 3, 3, 3, 3, 2, 4, 5, 6)[seed % 9]
    sprite = made_up_sprite(seed, colors)
    inks = well_inks(sprite, ARTICLE_WIDTH, picture_left(sprite, ARTICLE_WIDTH))
    return Target(inks, None if painted else next(sharings(inks)))


def every_beam(search: Search, width: int) -> list[Beam]:
    """From the empty well until the search finishes or stalls."""
    start = Beam.clean(search.target, 0)
    return [start, *search.run(start, width)]


def store(path: Path, name: str, weights: Weights) -> None:
    everything = json.loads(path.read_bytes()) | {name: weights}
    path.write_text(json.dumps(everything, indent=1) + "\n", encoding="utf-8")


def regress(table: Table) -> tuple[Floats, Floats]:
    """Logistic regression by Newton's method: the weights, and the loss's curvature there."""
    lines, weights = table.astype(np.float32), np.zeros(table.shape[1])
    for _ in range(8):
        wrong = 1 / (1 + np.exp(np.clip(lines @ weights.astype(np.float32), -30, 30)))
        scaled = lines * np.sqrt(wrong * (1 - wrong))[:, None]
        curvature = scaled.T @ scaled + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, lines.T @ wrong - RIDGE * weights)
    return weights, curvature


def fit(names: list[str], table: Table, features: int) -> dict[str, int]:
    """Weights for the `features` features whose loss would cost the most."""
    weights, curvature = regress(table)
    inverse, kept = np.linalg.inv(curvature), np.arange(len(names))
    while len(kept) > features:
        least = np.argmin(weights**2 / inverse.diagonal())
        share = inverse[least] / inverse[least, least]
        others = np.arange(len(kept)) != least
        weights = (weights - weights[least] * share)[others]
        inverse = (inverse - np.outer(inverse[least], share))[others][:, others]
        kept = kept[others]
    weights, _ = regress(table[:, kept])
    return {names[i]: round(100 * weight) for i, weight in zip(kept, weights, strict=True)}
