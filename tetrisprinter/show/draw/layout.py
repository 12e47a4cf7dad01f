"""Where the well and the panels go on a screen of any size.

    classic, near 4:3              wide, near 16:9                    upright, near 9:16
    title      lines  score        title      lines  target           target  title
    statistics WELL   next         statistics WELL   score                    score next
                      level                          next level       lines   level
                      target                                          WELL
                                                                      statistics

Panels are measured in units, the pixels of the font. The well has a cell size of its own, the
largest that fits once the rows that the stack never reaches are folded away.
"""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from tetrisprinter.show.draw.pen import BORDER
from tetrisprinter.show.timeline import SPAWN_ROWS
from tetrisprinter.show.timeline.scene import Stage

Size = tuple[int, int]

_GAP = 3
_LINE, _PAIR, _SCORES, _NEXT = 23, 33, 54, 44  # Panel heights, by what they hold.
_SKY = 2  # Rows shown above a print's well, where an upright piece stands out as it turns.


class Layout(NamedTuple):
    """Boxes are in screen pixels. `well` holds the cells alone; `panels` include their borders.

    The screen shows `sky` rows above the well, and leaves out `folded` empty rows.
    """

    unit: int
    cell: int
    well: Rect
    sky: int
    folded: int
    panels: dict[str, Rect]


def lay_out(size: Size, stage: Stage) -> Layout:
    """Choose the arrangement for the screen's shape, and the largest unit that suits the well."""
    width, height = size
    arrange: Callable[[Size, int, Stage], Layout]
    if width < 0.85 * height:
        arrange, least = _upright, (240, 400)
    elif width >= 1.65 * height:
        arrange, least = _wide, (400, 230)
    else:
        arrange, least = _classic, (310, 206)
    if width < least[0] or height < least[1]:
        arrange, least = _classic, (310, 206)
    unit = min(width // least[0], height // least[1])
    if unit:
        layout = arrange(size, unit, stage)
        if unit > 2 and layout.cell < 4 * unit:  # A large well: the panels give way to it.
            finer = arrange(size, unit - max(1, unit // 4), stage)
            layout = finer if finer.cell > 1.1 * layout.cell else layout
        if layout.cell >= 2:
            return layout
    return _well_in(Rect((0, 0), size).inflate(-2 * _GAP, -2 * _GAP), 1, stage)


def _well_in(room: Rect, unit: int, stage: Stage, with_lines: bool = True) -> Layout:
    """Center the framed well in `room`, under a LINES panel that is as wide."""
    sky = _SKY if stage.picture else 0
    frame, heading = 2 * BORDER * unit, _LINE * unit * with_lines
    width, height = room.width - frame, room.height - frame - heading
    least_rows = sky + stage.height - max(0, stage.headroom - SPAWN_ROWS)
    cell = max(1, min(width // stage.width, height // least_rows, 24 * unit))
    rows = max(least_rows, min(sky + stage.height, height // cell, 2 * stage.width))
    well = Rect(0, 0, stage.width * cell, rows * cell)
    well.center = room.centerx, room.centery + heading // 2
    # Video keeps one color for each 2×2 pixels, so edges are sharpest at even places.
    well.move_ip(-(well.x % 2), -(well.y % 2))
    lines = Rect(0, 0, max(well.width + frame, 84 * unit), _LINE * unit)
    lines.midtop = well.centerx, well.top - BORDER * unit - heading
    panels = {"lines": lines} if with_lines else {}
    return Layout(unit, cell, well, sky, sky + stage.height - rows, panels)


def _between_columns(
    size: Size, unit: int, stage: Stage, left: int, right: int, statistics: int
) -> tuple[Layout, Rect]:
    """Put the well between columns of the given widths. Fill the left, and return the right."""
    gap = _GAP * unit
    margin = min(8, max(_GAP, (size[1] // unit - 206) // 4)) * unit
    room = Rect((0, 0), size).inflate(-(left + right) * unit - 4 * gap, -2 * margin)
    room.left = left * unit + 2 * gap
    layout, heights = _well_in(room, unit, stage), {"title": _PAIR}
    taller = _well_in(room, unit, stage, with_lines=False)
    if layout.cell < min(taller.cell, 5 * unit):  # A tall well: LINES moves out of its way.
        layout, heights["lines"] = taller, _LINE

    frame = layout.well.inflate(2 * BORDER * unit, 2 * BORDER * unit)
    middle = frame.union(layout.panels.get("lines", frame))
    gap += min(5 * unit, (room.width - middle.width) // 4)
    height = max(middle.height, min(room.height, 216 * unit))
    top = middle.centery - height // 2
    spare = height // unit - sum(heights.values()) - _GAP * len(heights)
    column = Rect(middle.left - gap - left * unit, top, left * unit, height)
    layout.panels.update(_stack(column, unit, heights | {"statistics": min(statistics, spare)}))
    return layout, Rect(middle.right + gap, top, right * unit, height)


def _stack(column: Rect, unit: int, heights: dict[str, int]) -> dict[str, Rect]:
    """Spread panels down a column, the first at its top and the last at its bottom."""
    gap = (column.height - sum(heights.values()) * unit) / (len(heights) - 1)
    panels, top = {}, float(column.top)
    for name, height in heights.items():
        panels[name] = Rect(column.left, round(top), column.width, height * unit)
        top += height * unit + gap
    return panels


def _classic(size: Size, unit: int, stage: Stage) -> Layout:
    roomy = stage.picture and size[0] >= 440 * unit and size[1] >= 270 * unit
    width = 80 if roomy else 64  # The wider column shows a 64×64 target at a pixel a unit.
    layout, right = _between_columns(size, unit, stage, left=87, right=width, statistics=146)
    heights = {"score": _SCORES, "next": _NEXT, "level": _PAIR}
    if not stage.picture:
        right.height = (sum(heights.values()) + 30) * unit
    else:
        heights["target"] = width + 12
        if right.height < (sum(heights.values()) + 15) * unit:
            heights["score"] = _PAIR
    layout.panels.update(_stack(right, unit, heights))
    return layout


def _wide(size: Size, unit: int, stage: Stage) -> Layout:
    if not stage.picture:
        return _classic(size, unit, stage)
    layout, right = _between_columns(size, unit, stage, left=112, right=112, statistics=190)
    target = min(128, right.height // unit - _SCORES - _NEXT - 12)
    panels = _stack(right, unit, {"target": target, "score": _SCORES, "next": _NEXT})
    panels["next"], panels["level"] = _halves(panels["next"], unit)
    layout.panels.update(panels)
    return layout


def _upright(size: Size, unit: int, stage: Stage) -> Layout:
    gap = _GAP * unit
    top, bottom = (_PAIR + _GAP + _NEXT) * unit, 52 * unit
    page = Rect((0, 0), size).inflate(-4 * gap, -4 * gap)
    room = Rect(page.left, page.top + top + gap, page.width, page.height - top - bottom - 2 * gap)
    layout = _well_in(room, unit, stage)
    lines = layout.panels["lines"]
    lines.inflate_ip(max(0, 228 * unit - lines.width), 0)
    head = Rect(lines.left, lines.top - gap - top, lines.width, top)
    floor = layout.well.bottom + BORDER * unit
    panels = {"statistics": Rect(head.left, floor + gap, head.width, bottom)}
    if stage.picture:
        panels["target"] = Rect(head.topleft, (top, top))
        head = Rect(head.left + top + gap, head.top, head.width - top - gap, top)
    panels |= _stack(head, unit, {"title": _PAIR, "score": _NEXT})
    panels["score"], panels["next"] = _halves(panels["score"], unit)
    panels["lines"], panels["level"] = _halves(lines, unit)
    layout.panels.update(panels)
    return layout


def _halves(box: Rect, unit: int) -> tuple[Rect, Rect]:
    left = Rect(box.topleft, ((box.width - _GAP * unit) // 2, box.height))
    return left, left.move(box.width - left.width, 0)
