"""The `render` command: plan file → PNG, by playing it."""

from argparse import Namespace

from tetrisprinter.cli.common import check_png_output
from tetrisprinter.errors import printable
from tetrisprinter.formats import load_plan
from tetrisprinter.formats.png import save_png
from tetrisprinter.game import play_out


def run(args: Namespace) -> None:
    check_png_output(args)
    plan = load_plan(args.file)
    outcome = play_out(plan)
    save_png(outcome.field if args.field else outcome.picture, args.output, args.scale)
    print(printable(f"{args.output}: {len(plan.moves)} pieces, {outcome.lines} lines"))
