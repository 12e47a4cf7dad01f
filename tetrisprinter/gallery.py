"""The bundled sprites, and their ready-made plans, which let the first print start at once.

`python -m tetrisprinter.gallery` makes the plans again.
"""

from pathlib import Path

from tetrisprinter.files import bundled
from tetrisprinter.formats import save_plan
from tetrisprinter.source import Options, open_print


def sprites() -> list[Path]:
    return sorted((bundled("assets") / "sprites").glob("*.png"))


def plan_path(sprite: Path) -> Path:
    return bundled("assets") / "plans" / f"{sprite.stem}.json"


def source_of(index: int, options: Options) -> Path:
    """The file to print for a bundled sprite: its plan, unless options ask for another."""
    bundled_sprites = sprites()
    sprite = bundled_sprites[index % len(bundled_sprites)]
    return plan_path(sprite) if options == Options() and plan_path(sprite).exists() else sprite


def make_plans() -> None:
    for sprite in sprites():
        plan = open_print(sprite, Options()).plan
        save_plan(plan, plan_path(sprite))
        print(f"{plan_path(sprite).name}: {len(plan.moves)} pieces")


if __name__ == "__main__":
    make_plans()
