"""Undoing an upscale whose edges were blurred, by JPEG or by a smooth resize.

Blur puts a little change between all columns, but most of it still gathers at the grid lines.
Wrap that profile of change round a circle, one turn to a cell: at the right cell size its weight
falls on one side. How far it leans is the grid's strength, from 0 to 1, and the way it leans is
the grid's offset. The coarsest strong grid whose cells are flat inside is the art's.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from tetrisprinter.sprite.arrays import Integers
from tetrisprinter.sprite.grid import MAX_CELLS, MAX_STRETCH, Unscaled
from tetrisprinter.sprite.model import MAX_SIDE

_WORKING_SIDE = 1200
_LEAST_CELLS, _LEAST_SCALE = 5, 2
_STEPS = 32  # Cell sizes tried between one number of cells and the next.
_STRONG_STEPS, _STRONG_BENDS = 0.5, 0.2
_UNEVEN, _UNEVEN_SHARE = 56, 0.03  # A cell's spread of brightness, and how many may pass it.
_MISFIT_SHARE = 0.003  # How many pixels a smooth resize may miss by that much.
_STEP, _LEAP, _LEAST_LEAPS = 8, 48, 16  # Between neighbors, in any channel.
_SAMPLES = 8
_LUMA = np.array([77, 150, 29])

# A table of whole numbers, so that every machine adds up the same sums.
_TURN, _RADIUS = 1024, 4096
_COSINES = np.array([round(_RADIUS * math.cos(math.tau * n / _TURN)) for n in range(_TURN)])
_SINES = np.roll(_COSINES, _TURN // 4)


class _Comb(NamedTuple):
    """Grid lines along one axis, at `offset` plus any multiple of `scale`."""

    scale: float
    offset: float
    strength: float


def unscale(image: Image.Image) -> Unscaled | None:
    """Return the art at one pixel a cell, with colors that are still noisy."""
    factor = -(-max(image.size) // _WORKING_SIDE)
    if min(image.size) < 3 * factor:
        return None
    pixels = np.asarray(image.reduce(factor)).astype(np.int32)
    if image.mode == "RGBA":
        pixels[pixels[..., 3] < 128] = 0
    tones = np.dstack([pixels[..., :3] @ _LUMA >> 8, pixels[..., 3:] >> 1])
    if found := _from_blocks(pixels, tones) or _from_slopes(pixels, tones):
        return Unscaled(found.image, factor * found.scale)
    return None


def _from_blocks(pixels: Integers, tones: Integers) -> Unscaled | None:
    profiles = [_profile(pixels, tones, axis, 1) for axis in (1, 0)]
    for across, down in _grids(profiles, _STRONG_STEPS):
        if _flat(_cells(tones, across, down, inset=0.12)):
            cells = _typical(_cells(pixels, across, down, inset=0.22))
            if _looks_drawn(cells):
                return Unscaled(cells, (across.scale + down.scale) / 2)
    return None


def _from_slopes(pixels: Integers, tones: Integers) -> Unscaled | None:
    """A smooth resize leaves no blocks, but its slopes bend at the middle of each cell."""
    image = Image.fromarray(pixels.astype(np.uint8))
    profiles = [_profile(pixels, tones, axis, 2) for axis in (1, 0)]
    for bends in _grids(profiles, _STRONG_BENDS):
        # A bend is at a pixel's middle, half a pixel past its index.
        across, down = (comb._replace(offset=comb.offset + 0.5 - comb.scale / 2) for comb in bends)
        cells = _typical(_cells(pixels, across, down, inset=0.5 - 0.75 / across.scale))
        if across.scale >= 3 and _looks_drawn(cells) and _resizes_back(image, across, down):
            return Unscaled(cells, (across.scale + down.scale) / 2)
    return None


def _resizes_back(image: Image.Image, across: _Comb, down: _Comb) -> bool:
    """Whether the middles of the cells alone, enlarged smoothly, give the image again."""
    left, top = across.offset % across.scale, down.offset % down.scale
    columns, rows = int((image.width - left) / across.scale), int((image.height - top) / down.scale)
    if min(columns, rows) < 2:
        return False
    right, bottom = left + columns * across.scale, top + rows * down.scale
    box = left, top, min(right, image.width), min(bottom, image.height)
    size = round(columns * across.scale), round(rows * down.scale)
    original = image.resize(size, Image.Resampling.NEAREST, box)
    middles = original.resize((columns, rows), Image.Resampling.NEAREST)
    wanted = np.asarray(original).astype(np.int16)
    for kernel in (Image.Resampling.BILINEAR, Image.Resampling.BICUBIC):
        errors = np.abs(np.asarray(middles.resize(size, kernel)) - wanted).max(axis=2)
        if (errors > _UNEVEN).mean() <= _MISFIT_SHARE:
            return True
    return False


def _profile(pixels: Integers, tones: Integers, axis: int, order: int) -> Integers:
    """The steps (order 1) or bends (order 2) at each column or row.

    Brightness counts most, because JPEG keeps it sharper than color.
    """
    brightness = np.square(np.diff(tones, order, axis)).sum(axis=1 - axis).sum(axis=1)
    color = np.square(np.diff(pixels, order, axis)).sum(axis=1 - axis).sum(axis=1)
    change = np.concatenate([[0], 16 * brightness + color])
    profile: Integers = change * 65535 // max(1, change.max())
    return profile


def _grids(profiles: list[Integers], strong: float) -> Iterator[tuple[_Comb, _Comb]]:
    """The strong grids, coarsest first."""
    span = max(_span(profile) for profile in profiles)
    most = min((MAX_SIDE + 1) * _STEPS, span * _STEPS // _LEAST_SCALE)
    if most <= _LEAST_CELLS * _STEPS:
        return
    turns = np.arange(_LEAST_CELLS * _STEPS, most + 1)
    across, down = (
        [
            comb
            for comb in _peaks(profile, turns, span * _STEPS, 0.8 * strong)
            if 2 <= len(profile) / comb.scale <= MAX_CELLS
        ]
        for profile in profiles
    )
    pairs = [
        (one, other)
        for one in across
        for other in down
        if max(one.scale, other.scale) <= MAX_STRETCH * min(one.scale, other.scale)
    ]

    def merit(pair: tuple[_Comb, _Comb]) -> float:
        one, other = pair
        stretch = abs(one.scale - other.scale) / one.scale
        return (one.strength + other.strength) / 2 - min(0.15, 3 * stretch)

    # A grid of half the size, or a third, is nearly as strong as the true one.
    best = max([strong, *(0.85 * merit(pair) for pair in pairs)])
    good = [pair for pair in pairs if merit(pair) >= best]
    yield from sorted(good, key=lambda pair: -pair[0].scale - pair[1].scale)[:8]


def _span(profile: Integers) -> int:
    """The distance from the first clear edge to the last."""
    return int(np.ptp(np.flatnonzero(profile >= profile.max() // 32)))


def _peaks(profile: Integers, turns: Integers, length: int, least: float) -> list[_Comb]:
    """The combs, with `turns` cells to `length`, that are stronger than their neighbors."""
    places = np.flatnonzero(profile)
    weights = profile[places]
    angles = (turns[:, None] * places * _TURN + length // 2) // length % _TURN
    xs, ys = _COSINES[angles] @ weights, _SINES[angles] @ weights
    strengths = np.sqrt(xs * 1.0 * xs + ys * 1.0 * ys) / max(1, _RADIUS * weights.sum())
    padded = np.pad(strengths, 1)
    peaks = (strengths > padded[:-2]) & (strengths >= padded[2:]) & (strengths > least)
    combs = []
    for index in np.flatnonzero(peaks):
        scale = length / int(turns[index])
        lean = int((_COSINES * xs[index] + _SINES * ys[index]).argmax())
        combs.append(_Comb(scale, scale * lean / _TURN, float(strengths[index])))
    return combs


def _cells(pixels: Integers, across: _Comb, down: _Comb, inset: float) -> Integers:
    """Pixels from inside each cell, sorted: [row, column, channel, sample]."""
    rows, columns = _inside(down, len(pixels), inset), _inside(across, pixels.shape[1], inset)
    samples = pixels[rows[:, None, :, None], columns[None, :, None, :]]
    return np.sort(samples.reshape(len(rows), len(columns), -1, pixels.shape[2]).swapaxes(2, 3))


def _inside(comb: _Comb, length: int, inset: float) -> Integers:
    """Evenly spread pixels in each cell along one axis, clear of its blurred rim."""
    lines = comb.offset + comb.scale * np.arange(-1, length / comb.scale + 1)
    starts, ends = lines[:-1].clip(0, length), lines[1:].clip(0, length)
    shown = ends - starts >= max(1, comb.scale / 4)
    starts, ends = starts[shown], ends[shown]
    reach = np.maximum(0, (ends - starts) * (0.5 - inset) - 0.25)
    spread = (2 * np.arange(_SAMPLES) + 1) / _SAMPLES - 1
    places: Integers = ((starts + ends)[:, None] / 2 + reach[:, None] * spread).astype(np.int64)
    return places


def _flat(samples: Integers) -> bool:
    """Whether hardly any cell has detail inside it. Cells of the backdrop prove nothing."""
    count = samples.shape[3]
    spread = (samples[..., count * 7 // 8] - samples[..., count // 8]).max(axis=2)
    tone = samples[..., count // 2].sum(axis=2)
    busy = np.count_nonzero(np.abs(tone - np.median(tone)) > 8)
    return bool(np.count_nonzero(spread > _UNEVEN) <= _UNEVEN_SHARE * busy)


def _looks_drawn(cells: Image.Image) -> bool:
    """Whether color changes by leaps, as in pixel art, more than by the small steps of a photo.

    JPEG's own blocks put a grid on a photo, and the cells of a smooth one are flat enough.
    """
    values = np.asarray(cells).astype(np.int16)
    steps = np.concatenate([np.abs(np.diff(values, axis=a)).max(axis=2).ravel() for a in (0, 1)])
    leaps = np.count_nonzero(steps > _LEAP)
    return bool(
        leaps >= max(_LEAST_LEAPS, np.count_nonzero((steps > _STEP) & (steps <= _LEAP)) / 2)
    )


def _typical(samples: Integers) -> Image.Image:
    """The mean of the middle half of each cell's samples."""
    quarter = samples.shape[3] // 4
    cells = (samples[..., quarter:-quarter].sum(axis=3) + quarter) // (2 * quarter)
    if cells.shape[2] == 4:
        solid = cells[..., 3:] >= 128
        cells = np.where(solid, samples[..., 2 * quarter], 0)
        cells[..., 3:] = 255 * solid
    return Image.fromarray(cells.astype(np.uint8))
