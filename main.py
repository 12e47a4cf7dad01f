"""Run Tetris Printer. The installed `tetrisprinter` command starts here too."""

import os
import sys

NEEDED = (3, 11)


def start() -> None:
    if sys.version_info < NEEDED:  # Checked first: an older Python cannot import the package.
        found = ".".join(map(str, sys.version_info[:2]))
        sys.exit("tetrisprinter: this is Python " + found + "; install Python 3.11 or newer")
    # Threaded linear algebra would only cost start-up time and memory. The package loads numpy,
    # so this must come first, and a program that imports the package keeps its own choice.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from tetrisprinter.cli import main

    sys.exit(main())


if __name__ == "__main__":
    start()
