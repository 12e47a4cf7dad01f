"""The `convert` command: image → plan file."""

import time
from argparse import Namespace
from pathlib import Path

from tetrisprinter.cli.common import options, progress_bar, tell_notes
from tetrisprinter.errors import PrinterError, printable
from tetrisprinter.files import check_output
from tetrisprinter.formats import save_plan
from tetrisprinter.game import play_out
from tetrisprinter.source import plan_sprite
from tetrisprinter.sprite import load_sprite


def run(args: Namespace) -> None:
    start = time.perf_counter()
    check_output(args.output, source=args.file)
    suffix = Path(args.output).suffix.lower()
    if suffix not in (".json", ".txt"):
        remedy = "end the name with .json, or .txt for the classic format"
        raise PrinterError("this is not the name of a plan", remedy, args.output)
    classic = suffix == ".txt"
    chosen = options(args, default_method="realtime" if classic else "beam")
    if classic and chosen.method == "beam":
        cause = "the classic format cannot hold a beam plan"
        raise PrinterError(cause, "write a .json plan, or use --method realtime", args.output)

    sprite = load_sprite(args.file, chosen.image)
    with progress_bar("Planning", "rows") as progress:
        plan = plan_sprite(sprite, args.file, chosen, progress)
    save_plan(plan, args.output)
    tell_notes(args.file, sprite.notes)
    figures = f"{len(plan.moves)} pieces, {play_out(plan).lines} lines"
    print(printable(f"{args.output}: {figures}, {time.perf_counter() - start:.2f} s"))
