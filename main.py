"""Run Tetris Printer from a checkout."""

import sys

from tetrisprinter.cli import main

if __name__ == "__main__":
    sys.exit(main())
