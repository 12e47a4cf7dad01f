"""Run Tetris Printer from a checkout."""

import sys

NEEDED = (3, 11)

if __name__ == "__main__":
    if sys.version_info < NEEDED:  # Checked first: an older Python cannot import the package.
        found = ".".join(map(str, sys.version_info[:2]))
        sys.exit("tetrisprinter: this is Python " + found + "; install Python 3.11 or newer")

    from tetrisprinter.cli import main

    sys.exit(main())
