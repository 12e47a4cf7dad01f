"""Where the well and the panels go on a screen of any size.

    classic, near 4:3           wide, near 16:9                upright, near 9:16
    title      lines  score     title      lines  target       target  title
    statistics WELL   next      statistics WELL   score                score next
                      level                       next level   lines   level
                      target                                   WELL
                                                               statistics

    sidebar         footer                      heading        bare
    WELL  title     WELL                        title lines    WELL
          target    title target next counts    WELL
          next
          counts

Panels are measured in units, the pixels of the font. The well comes first: when its squares would
be small, an arrangement with fewer panels is taken.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pygame import Rect

from tetrisprinter.show.draw.pen import BORDER
from tetrisprinter.show.draw.titles import display_title, teaser
from tetrisprinter.show.timeline.scene import CLOSE_SQUARES, Stage
from tetrisprinter.words import font

Size = tuple[int, int]

SKY = 2  # Rows above a piece as it enters, where an upright one stands out as it turns.

_GAP = 3
_LINE, _PAIR, _SCORES, _NEXT = 23, 33, 54, 44  # Panel heights, by what they hold.
_COLUMN = 87
_SMALL_SCREEN = 300  # In pixels. On a smaller one the well may stand alone.
_CLOSE_ROWS = 40  # In a close shot a square is at least this share of the screen's height.
_FAIR_SHARE = 0.78  # Panels may shrink small squares to this share of the largest possible.


class Layout(NamedTuple):
    """Boxes are in screen pixels. `well` is the inside of its frame; `panels` include theirs.

    A square is `cell` wide when the whole picture shows, which is a whole number if it is 1 or
    more, and `close_cell` wide in a close shot.
    """

    unit: int
    cell: float
    close_cell: int
    well: Rect
    panels: dict[str, Rect]

    @property
    def frame(self) -> Rect:
        return self.well.inflate(2 * BORDER * self.unit, 2 * BORDER * self.unit)


Arrangement = Callable[[Rect, int, Stage], Layout]


def lay_out(size: Size, stage: Stage) -> Layout:
    """The arrangement with the most panels whose squares are still large enough."""
    layouts = list(_layouts(Rect((0, 0), size), stage))
    comfortable = max(6, min(size) / 52)
    enough = min(comfortable, _FAIR_SHARE * max(layout.cell for layout in layouts))
    return next(layout for layout in layouts if layout.cell >= enough)


def _layouts(screen: Rect, stage: Stage) -> Iterator[Layout]:
    width, height = screen.size
    # Each arrangement comes with the least width and height that it needs, in units.
    suitable: list[tuple[Arrangement, int, int]] = [(_classic, 310, 206)]
    if stage.picture:
        suitable += [(_sidebar, 300, 232), (_footer, 316, 206)]
    if width < 0.85 * height:
        suitable = [(_upright, 240, 400)]
    elif width >= 1.65 * height and stage.picture:
        suitable.insert(0, (_wide, 400, 230))
    for arrange, least_width, least_height in (*suitable, (_heading, 220, 220)):
        if unit := min(width // least_width, height // least_height):
            yield arrange(screen, unit, stage)
    if min(width, height) < _SMALL_SCREEN:
        yield _well_in(screen, screen, 1, stage)


def _well_in(room: Rect, screen: Rect, unit: int, stage: Stage, tall: bool = False) -> Layout:
    """Center the framed well in `room`, without most of the rows that the stack never reaches.

    A large well is given room for close shots, and a `tall` one all the height that there is.
    """
    width, height = (max(0, side - 2 * BORDER * unit) for side in room.size)
    rows = all_rows = stage.height
    if not stage.is_nes:
        rows, all_rows = SKY + min(rows, rows - stage.headroom + 2), SKY + rows
    cell: float = min(width / stage.width, height / rows, 24 * unit)
    cell = int(cell) or cell
    rows = max(rows, min(all_rows, int(height / (cell or 1)), 2 * stage.width))
    well = Rect(0, 0, round(stage.width * cell), round(rows * cell))
    least = math.ceil(screen.height / _CLOSE_ROWS)
    if stage.is_large:
        if well.width < 0.45 * min(screen.size):
            well.width = min(width, min(screen.size) * 3 // 5)
        well.height = height if tall else max(well.height, min(height, well.width * 9 // 8))
    well.center = room.center
    # Video keeps one color for each 2×2 pixels, so edges are sharpest at even places.
    well.move_ip(-(well.x % 2), -(well.y % 2))
    well.clamp_ip(room.inflate(-2 * BORDER * unit, -2 * BORDER * unit))
    squares = max(CLOSE_SQUARES, min(stage.width, rows) * 3 // 10)  # A face needs more of them.
    close_cell = max(least, min(well.size) // squares, int(1.5 * cell))
    return Layout(unit, cell, close_cell, well, {})


def _under_lines(room: Rect, screen: Rect, unit: int, stage: Stage, tall: bool = False) -> Layout:
    """The well under a LINES panel that is as wide."""
    heading = _LINE * unit
    below = Rect(room.left, room.top + heading, room.width, room.height - heading)
    layout = _well_in(below, screen, unit, stage, tall)
    lines = Rect(0, 0, max(layout.frame.width, 84 * unit), heading)
    lines.midbottom = layout.frame.midtop
    return layout._replace(panels={"lines": lines})


def _title_height(stage: Stage, width: int, most_lines: int) -> int:
    """For a panel `width` units wide. A longer title is set smaller."""
    lines = len(font.wrap(display_title(teaser(stage))[:200], width - 14)) or 1
    return _PAIR + 10 * (min(lines, most_lines) - 1)


def _between_columns(
    screen: Rect, unit: int, stage: Stage, left: int, right: int, statistics: int
) -> tuple[Layout, Rect]:
    """Put the well between columns of the given widths. Fill the left, and return the right."""
    gap = _GAP * unit
    margin = min(8, max(_GAP, (screen.height // unit - 206) // 4)) * unit
    room = screen.inflate(-(left + right) * unit - 4 * gap, -2 * margin)
    room.left = left * unit + 2 * gap
    layout = _under_lines(room, screen, unit, stage, tall=True)
    heights = {"title": _title_height(stage, left, 1 + (room.height // unit - 180) // 18)}
    taller = _well_in(room, screen, unit, stage, tall=True)
    if layout.cell < min(taller.cell, 5 * unit):  # A tall well: LINES moves out of its way.
        layout, heights["lines"] = taller, _LINE

    middle = layout.frame.union(layout.panels.get("lines", layout.frame))
    gap += min(5 * unit, (room.width - middle.width) // 4)
    height = max(middle.height, min(room.height, 220 * unit))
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


def _classic(screen: Rect, unit: int, stage: Stage) -> Layout:
    roomy = stage.picture and screen.width >= 440 * unit and screen.height >= 270 * unit
    width = 80 if roomy else 64
    layout, right = _between_columns(screen, unit, stage, _COLUMN, width, statistics=146)
    heights = {"score": _SCORES, "next": _NEXT, "level": _PAIR}
    if not stage.picture:
        right.height = (sum(heights.values()) + 30) * unit
    else:
        heights["target"] = width + 12
        if right.height < (sum(heights.values()) + 15) * unit:
            heights["score"] = _PAIR
    layout.panels.update(_stack(right, unit, heights))
    return layout


def _wide(screen: Rect, unit: int, stage: Stage) -> Layout:
    layout, right = _between_columns(screen, unit, stage, left=112, right=112, statistics=190)
    target = min(128, right.height // unit - _SCORES - _NEXT - 12)
    panels = _stack(right, unit, {"target": target, "score": _SCORES, "next": _NEXT})
    panels["next"], panels["level"] = _halves(panels["next"], unit)
    layout.panels.update(panels)
    return layout


def _sidebar(screen: Rect, unit: int, stage: Stage) -> Layout:
    gap, width = _GAP * unit, (_COLUMN - 7) * unit
    room = Rect(0, 0, screen.width - width - 2 * gap, screen.height)
    layout = _well_in(room, screen, unit, stage, tall=True)
    roomier = _well_in(room.inflate(0, -2 * gap), screen, unit, stage, tall=True)
    layout = roomier if roomier.cell == layout.cell else layout
    width += max(0, min(room.width - layout.frame.width - gap, 20 * unit))
    layout.well.left = (screen.width - layout.well.width - gap - width) // 4 * 2
    column = Rect(layout.frame.right + gap, gap, width, screen.height - 2 * gap)
    title = _title_height(stage, width // unit, 3)
    target = column.height // unit - title - _NEXT - _SCORES - 3 * _GAP
    heights = {"title": title, "target": min(target, 120), "next": _NEXT, "counts": _SCORES}
    return layout._replace(panels=_stack(column, unit, heights))


def _footer(screen: Rect, unit: int, stage: Stage) -> Layout:
    gap, height = _GAP * unit, _SCORES * unit
    page = screen.inflate(-2 * gap, -2 * gap)
    room = Rect(page.topleft, (page.width, page.height - height - gap))
    layout = _well_in(room, screen, unit, stage, tall=True)
    width = max(layout.frame.width, 304 * unit)
    left, panels = page.centerx - width // 2, {}
    for name, share in {"title": 0.3, "target": 0.32, "next": 0.17, "counts": 0.21}.items():
        panels[name] = Rect(left, layout.frame.bottom + gap, int(share * (width - 3 * gap)), height)
        left = panels[name].right + gap
    return layout._replace(panels=panels)


def _upright(screen: Rect, unit: int, stage: Stage) -> Layout:
    gap = _GAP * unit
    title = _title_height(stage, 140, 2)
    top, bottom = (title + _GAP + _NEXT) * unit, 52 * unit
    page = screen.inflate(-2 * gap, -4 * gap)
    room = Rect(page.left, page.top + top + gap, page.width, page.height - top - bottom - 2 * gap)
    layout = _under_lines(room, screen, unit, stage)
    lines = layout.panels["lines"]
    lines.inflate_ip(max(0, 228 * unit - lines.width), 0)
    head = Rect(lines.left, lines.top - gap - top, lines.width, top)
    panels = {"statistics": Rect(head.left, layout.frame.bottom + gap, head.width, bottom)}
    if stage.picture:
        panels["target"] = Rect(head.topleft, (72 * unit, top))
        head = Rect(head.left + 72 * unit + gap, head.top, head.width - 72 * unit - gap, top)
    panels |= _stack(head, unit, {"title": title, "score": _NEXT})
    panels["score"], panels["next"] = _halves(panels["score"], unit)
    panels["lines"], panels["level"] = _halves(lines, unit)
    return layout._replace(panels=panels)


def _heading(screen: Rect, unit: int, stage: Stage) -> Layout:
    layout = _under_lines(screen.inflate(-2 * unit, -2 * unit), screen, unit, stage)
    lines = layout.panels["lines"]
    lines.inflate_ip(max(0, 210 * unit - lines.width), 0)
    count = Rect(lines.right - 84 * unit, lines.top, 84 * unit, lines.height)
    title = Rect(lines.topleft, (lines.width - count.width, lines.height))
    return layout._replace(panels={"title": title, "lines": count})


def _halves(box: Rect, unit: int) -> tuple[Rect, Rect]:
    left = Rect(box.topleft, ((box.width - _GAP * unit) // 2, box.height))
    return left, left.move(box.width - left.width, 0)
