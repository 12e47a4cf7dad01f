"""Every choice that shapes a plan, and the flags that spell it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any

from tetrisprinter.colors import to_hex
from tetrisprinter.convert.job import PlanOptions
from tetrisprinter.sprite import ImageOptions
from tetrisprinter.sprite.options import Crop


@dataclass(frozen=True)
class Options(PlanOptions):
    """The image options and the planning options. Each field is named as its flag is."""

    image: ImageOptions = field(default_factory=ImageOptions)

    def with_image(self, **changes: Any) -> "Options":
        return replace(self, image=replace(self.image, **changes))

    def flags(self) -> Iterator[str]:
        """The arguments that ask for these options."""
        for options in (self.image, self):
            for option in fields(options):
                value = getattr(options, option.name)
                if option.name == "image" or value == option.default:
                    continue
                for each in value if option.name in ("keep", "remove") else [value]:
                    yield "--" + option.name.replace("_", "-")
                    if each is not True:
                        yield _SPELLINGS.get(option.name, str)(each)


def crop_text(numbers: tuple[int, ...]) -> str:
    return ",".join(map(str, numbers))


def read_crop(text: str) -> Crop:
    """Raise ValueError on anything but X,Y,W,H."""
    x, y, width, height = map(int, text.split(","))
    return x, y, width, height


_SPELLINGS: dict[str, Any] = {
    **dict.fromkeys(("crop", "keep", "remove"), crop_text),
    "background": lambda color: to_hex(color).lstrip("#"),
}
