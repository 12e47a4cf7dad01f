"""The `demo` command: the machine plays ordinary Tetris."""

import json
from argparse import Namespace
from collections.abc import Iterator
from itertools import islice

from tetrisprinter.demo import Turn, play, summarize
from tetrisprinter.system import console

HEADLESS_PIECES = 1000


def run(args: Namespace) -> bool:
    if not args.headless:
        from tetrisprinter.window.app import run_demo

        run_demo(args.player, args.seed, args.pieces, args.mute)
        return True
    wanted = args.pieces or HEADLESS_PIECES
    pieces, lines, lock_rows = summarize(_with_progress(play(args.player, args.seed), wanted))
    topped_out = pieces < wanted
    result = {"pieces": pieces, "lines": lines, "topped_out": topped_out, "lock_rows": lock_rows}
    console.result(json.dumps(result))
    return True


def _with_progress(turns: Iterator[Turn], wanted: int) -> Iterator[Turn]:
    with console.progress_bar("Playing", "pieces") as progress:
        for done, turn in enumerate(islice(turns, wanted), 1):
            progress(done, wanted)
            yield turn
