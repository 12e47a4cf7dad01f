"""What the command line asks of every print."""

from dataclasses import dataclass, field
from pathlib import Path

from tetrisprinter.options import Options
from tetrisprinter.outputs import Destination
from tetrisprinter.show.video import VideoOptions


@dataclass(frozen=True)
class Settings:
    """With a `capture`, each print is recorded there. `font` draws typed and pasted words."""

    options: Options = field(default_factory=Options)
    video: VideoOptions = field(default_factory=VideoOptions)
    capture: Destination | None = None
    font: Path | None = None
