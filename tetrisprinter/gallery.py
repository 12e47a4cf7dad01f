"""The bundled sprites, and their ready-made plans, which let the first print start at once.

`python -m tetrisprinter.gallery` makes the plans again.
"""

from pathlib import Path

from tetrisprinter.files import bundled
from tetrisprinter.formats import load_plan, save_plan
from tetrisprinter.game import Plan
from tetrisprinter.options import Options
from tetrisprinter.printing import open_print
from tetrisprinter.source import FileSource


class BundledSprite(FileSource):
    def saved_plan(self, options: Options) -> Plan | None:
        """The ready-made plan serves unless options ask for another."""
        return load_plan(plan_path(self.path)) if options == Options() else None


def sprites() -> list[Path]:
    """The most detailed come first, to show a newcomer what the program can do."""
    paths = (bundled("assets") / "sprites").glob("*.png")
    return sorted(paths, key=lambda path: (-path.stat().st_size, path.name))


def plan_path(sprite: Path) -> Path:
    return bundled("assets") / "plans" / f"{sprite.stem}.json"


def make_plans() -> None:
    for sprite in sprites():
        plan = open_print(FileSource(sprite), Options()).plan
        save_plan(plan, plan_path(sprite))
        print(f"{plan_path(sprite).name}: {len(plan.moves)} pieces")


if __name__ == "__main__":
    make_plans()
