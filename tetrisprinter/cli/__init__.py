"""The command line. Each command is a module here with a `run`, loaded only when it is used."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from tetrisprinter.cli.parser import parse
from tetrisprinter.errors import PrinterError

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    # Nothing here needs threaded linear algebra, and its threads cost start-up time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # A file name or "×" may not fit the terminal's code.
            stream.reconfigure(errors="replace")
    try:
        args = parse(sys.argv[1:] if arguments is None else arguments)
        import_module(f"{__name__}.{args.command}").run(args)
        sys.stdout.flush()
    except PrinterError as error:
        print(f"tetrisprinter: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("tetrisprinter: interrupted", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        # The reader left, as `head` does. Keep Python from reporting that again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0
