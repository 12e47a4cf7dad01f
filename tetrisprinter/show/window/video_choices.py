"""The choices that the next video is made with."""

from dataclasses import dataclass, field, replace

from tetrisprinter.outputs import VIDEO, Destination
from tetrisprinter.show.draw.layout import Size
from tetrisprinter.show.video import FORMATS, VideoOptions
from tetrisprinter.show.window.jobs.recorder import VideoRequest
from tetrisprinter.source import Source

AS_ASKED = "as asked"  # The shape that --video-size gave.

# A GIF is smaller, to keep its file within what sites accept. None is the format's own size.
_SIZES: dict[str, dict[str, Size | None]] = {
    "NES": {".mp4": None, ".gif": None},
    "wide": {".mp4": (1920, 1080), ".gif": (854, 480)},
    "upright": {".mp4": (1080, 1920), ".gif": (480, 854)},
    "square": {".mp4": (1080, 1080), ".gif": (540, 540)},
}


@dataclass
class VideoChoices:
    """`options` start as the command line's. A typed title belongs to its picture alone."""

    options: VideoOptions
    suffix: str = VIDEO.suffixes[0]
    titles: dict[Source, str] = field(default_factory=dict)
    shape: str = field(init=False)

    def __post_init__(self) -> None:
        self.shape = self.shapes[0]

    @property
    def shapes(self) -> tuple[str, ...]:
        return (AS_ASKED, *_SIZES) if self.options.size else tuple(_SIZES)

    def size(self, suffix: str) -> Size:
        size = self.options.size if self.shape == AS_ASKED else _SIZES[self.shape][suffix]
        return size or FORMATS[suffix].size

    def title(self, source: Source) -> str:
        return self.titles.get(source, self.options.title or "")

    def request(self, source: Source, suffix: str) -> VideoRequest:
        title = self.title(source).strip() or None
        options = replace(self.options, size=self.size(suffix), title=title)
        return VideoRequest(Destination(suffix), options)
