"""Made-up sprites, as many as needed, for fitting the beam planner.

They are blobs with patches and speckles, often mirrored or outlined, like small game art. One
in seven is thinned to scattered pixels.
"""

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.sprite.model import Sprite


def made_up_sprite(seed: int, colors: int, max_width: int = 17, max_height: int = 14) -> Sprite:
    random = np.random.default_rng(seed)
    while True:
        width = int(random.integers(max_width * 2 // 3, max_width + 1))
        height = int(random.integers(3, max_height + 1))

        def noise(blur: int, shape: tuple[int, int] = (height, width)) -> NDArray[np.float64]:
            field = random.normal(size=np.add(shape, 2 * blur))
            for _ in range(blur):
                field = field[:-2] + field[1:-1] + field[2:]
                field = field[:, :-2] + field[:, 1:-1] + field[:, 2:]
            return np.asarray(field / field.std())

        radius = np.add.outer(np.linspace(-1, 1, height) ** 2, np.linspace(-1, 1, width) ** 2)
        bumps = noise(int(random.integers(0, 4))) * random.uniform(0.15, 0.7)
        body = bumps + random.uniform(0.6, 1.5) > radius
        tone = noise(int(random.integers(1, 4))) + random.uniform(0, 1) * noise(0)
        outlined = random.random() < 0.7
        shares = np.cumsum(random.dirichlet(np.full(colors, 3.0)))[:-1]
        inks = np.digitize(tone, np.quantile(tone, shares))
        if random.random() < 0.5:
            for layer in (body, inks):
                layer[:, width - width // 2 :] = layer[:, : width // 2][:, ::-1]
        if outlined:
            wide = np.pad(body, 1)
            inks[~(wide[:-2, 1:-1] & wide[2:, 1:-1] & wide[1:-1, :-2] & wide[1:-1, 2:])] = 0
        if seed % 7 == 0:
            body &= random.random((height, width)) < random.uniform(0.05, 0.6)
        if body.sum() >= 3:
            ys, xs = np.nonzero(body)
            rows = np.where(body, inks, -1)[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
            return Sprite(
                tuple(tuple(None if i < 0 else (i, 0, 255) for i in row) for row in rows.tolist())
            )
