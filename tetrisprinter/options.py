"""Every choice that shapes a plan, and the flags that spell it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any

from tetrisprinter.colors import to_hex
from tetrisprinter.sprite import ImageOptions
from tetrisprinter.sprite.options import Crop


@dataclass(frozen=True)
class Options:
    """The image options and the planning options. Each field is named as its flag is."""

    image: ImageOptions = field(default_factory=ImageOptions)
    method: str = "beam"
    effort: str = "normal"
    fixed_colors: bool = False
    seed: int = 0
    well: str | None = None

    def with_image(self, **changes: Any) -> "Options":
        return replace(self, image=replace(self.image, **changes))

    def flags(self) -> Iterator[str]:
        """The arguments that ask for these options."""
        for options in (self.image, self):
            for option in fields(options):
                value = getattr(options, option.name)
                if option.name != "image" and value != option.default:
                    yield "--" + option.name.replace("_", "-")
                    if value is not True:
                        yield _SPELLINGS.get(option.name, str)(value)


def crop_text(crop: Crop) -> str:
    return ",".join(map(str, crop))


def read_crop(text: str) -> Crop:
    """Raise ValueError on anything but X,Y,W,H."""
    x, y, width, height = map(int, text.split(","))
    return x, y, width, height


_SPELLINGS: dict[str, Any] = {"crop": crop_text, "background": lambda c: to_hex(c).lstrip("#")}
