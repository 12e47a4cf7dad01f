"""The main command: print a file in the window, or record it without one."""

import signal
import sys
from argparse import Namespace
from pathlib import Path

from tetrisprinter import gallery
from tetrisprinter.cli.common import options, progress_bar, tell_notes
from tetrisprinter.errors import printable
from tetrisprinter.formats import is_plan
from tetrisprinter.show.video import VideoOptions, record
from tetrisprinter.show.window.app import has_display, open_window
from tetrisprinter.show.window.recorder import Capture
from tetrisprinter.show.window.session import Settings
from tetrisprinter.source import open_print


def run(args: Namespace) -> None:
    # Stop on `kill` as on Ctrl-C, so that the draft of a video is removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    file = None if args.file is None else Path(args.file)
    if file:
        is_plan(file)  # A file that cannot even be opened is refused before a window is.
    windowed = not args.headless and has_display()
    capture = None
    if args.capture is not None or not windowed:
        capture = Capture(Path(args.capture) if args.capture else None, args.force)
        capture.check(file)
    video = VideoOptions(args.video_size, args.fps, args.mute, args.duration)
    settings = Settings(options(args), args.duration, video, capture)

    if capture and not windowed:
        asked = args.headless or args.capture is not None
        _record(file or gallery.source_of(0, settings.options), capture, settings, asked)
        return
    with open_window(settings) as window:
        if file:
            window.session.open_argument(file)
        elif not capture:
            window.session.next_sprite()
        window.run()


def _record(file: Path, capture: Capture, settings: Settings, asked: bool) -> None:
    target = capture.target(file)
    with progress_bar("Planning", "rows") as progress:
        printed = open_print(file, settings.options, progress)
    tell_notes(file, printed.notes)
    if not asked:
        print("There is no display, so the print is recorded instead.", file=sys.stderr)
    with progress_bar("Recording", "frames") as progress:
        length = record(
            printed.plan, printed.name, target, settings.video, progress, replace=capture.force
        )
    figures = f"{length:g} s, {target.stat().st_size / 1e6:.1f} MB"
    print(printable(f"{target}: {len(printed.plan.moves)} pieces, {figures}"))
