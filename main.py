"""Run Tetris Printer. The installed `tetrisprinter` command and the app start here too."""

import os
import sys
import threading

NEEDED = (3, 11)
LAST_SECONDS = 2.0  # What is left running when the program is done gets this long to end.


def run() -> int:
    """Load the package, do what the command line asks, and return the exit status."""
    if sys.version_info < NEEDED:  # Checked first: an older Python cannot import the package.
        found = ".".join(map(str, sys.version_info[:2]))
        sys.exit("tetrisprinter: this is Python " + found + "; install Python 3.11 or newer")
    # Threaded linear algebra would only cost start-up time and memory. The package loads numpy,
    # so this must come first, and a program that imports the package keeps its own choice.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from tetrisprinter.cli import main
    except ImportError as error:
        cause = "a library cannot be loaded (" + " ".join(str(error).split())[-200:] + ")"
        print("tetrisprinter: " + cause + "; install requirements.txt", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return main()


def leave(status: int) -> None:
    """Python waits at its exit for every worker thread, even one that is stuck on a dead disk."""
    last_resort = threading.Timer(LAST_SECONDS, os._exit, [status])
    last_resort.daemon = True
    last_resort.start()
    sys.exit(status)


def start() -> None:
    leave(run())


if __name__ == "__main__":
    start()
