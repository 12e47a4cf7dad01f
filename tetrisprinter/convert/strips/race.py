"""Which sharing of fixed colors to print with."""

from itertools import islice
from math import inf

from tetrisprinter.convert.placing import Inks
from tetrisprinter.convert.sharing import Sharing, sharings
from tetrisprinter.convert.strips.effort import Effort
from tetrisprinter.convert.strips.last_resort import NoWay
from tetrisprinter.convert.strips.meter import Meter
from tetrisprinter.convert.strips.search import Search
from tetrisprinter.convert.strips.target import Target

MOST_SHARINGS = 12  # That are tried before giving up.
_COURSE_ROWS = 32


def ranked_sharings(inks: Inks, effort: Effort, seed: int, meter: Meter) -> list[Sharing]:
    """The likeliest sharings. The first few each print the picture's middle rows, as a race."""
    likeliest = list(islice(sharings(inks), MOST_SHARINGS))
    racers, others = likeliest[: effort.racers], likeliest[effort.racers :]
    if len(racers) < 2:
        return likeliest
    rows = min(_COURSE_ROWS, len(inks))
    course = inks[(len(inks) - rows) // 2 :]
    meter.expect(len(racers) * rows)

    def result(sharing: Sharing) -> tuple[float, int]:
        try:
            ledge = Search(Target(course, sharing), effort.breadths[0], seed, meter).run(rows)
        except NoWay:
            return inf, 0
        return ledge.lines, ledge.missing

    return sorted(racers, key=result) + others
