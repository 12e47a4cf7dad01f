"""Soft alpha → pixels that are there or not."""

from PIL import Image, ImageChops, ImageFilter, ImageStat

HALF = 128
SOLID = 250

_LEAST_LEVELS = 12  # A blur has many. An artist's glass or smoke has few.
_RAMP = 225  # Next to a solid pixel, an edge that is merely soft is fuller than this.
_SHADOW_SLACK = 48
_WORKING_SIDE = 1024
_ANY = [0] + [255] * 255


def hardened(image: Image.Image, shadow: Image.Image | None = None) -> Image.Image:
    """RGB if nothing is transparent, and else RGBA with nothing hidden in it."""
    if image.mode == "RGB":
        return image
    shown = _between(image.getchannel("A"), HALF, 256)
    if shadow:
        shown = ImageChops.subtract(shown, shadow)
    if shown.getextrema() == (255, 255):
        return image.convert("RGB")
    hard = Image.new("RGBA", image.size)
    hard.paste(image, mask=shown)
    hard.putalpha(shown)
    return hard


def soft_shadow(image: Image.Image) -> Image.Image | None:
    """The mask of a shadow or glow: a wide blur of one color that stops at a solid subject."""
    if image.mode == "RGB":
        return None
    alpha = image.getchannel("A")
    counts = alpha.histogram()
    if not any(counts[SOLID:]) or sum(map(bool, counts[1:SOLID])) < _LEAST_LEVELS:
        return None
    if (color := _shadow_color(image)) is None:
        return None
    table = [255 * (abs(v - level) > _SHADOW_SLACK) for level in color for v in range(256)]
    tinted = _between(image.convert("RGB").point(table).convert("L"), 0, 1)
    return ImageChops.darker(tinted, _between(alpha, 1, SOLID))


def _shadow_color(image: Image.Image) -> list[int] | None:
    step = -(-max(image.size) // _WORKING_SIDE)
    size = -(-image.width // step), -(-image.height // step)
    small = image.resize(size, Image.Resampling.NEAREST)
    alpha = small.getchannel("A")
    soft, solid = _between(alpha, 16, SOLID), _between(alpha, SOLID, 256)
    beside = ImageChops.darker(soft, solid.filter(ImageFilter.BoxBlur(1)).point(_ANY))
    beyond = ImageChops.subtract(soft, solid.filter(ImageFilter.BoxBlur(2)).point(_ANY))
    if not 0 < beside.histogram()[255] <= beyond.histogram()[255]:
        return None
    if ImageStat.Stat(alpha, beside).median[0] > _RAMP:
        return None
    colors = ImageStat.Stat(small, beyond)
    return colors.median[:3] if max(colors.stddev[:3]) <= _SHADOW_SLACK / 3 else None


def _between(band: Image.Image, least: int, end: int) -> Image.Image:
    return band.point([255 * (least <= level < end) for level in range(256)])
