"""A program that shows the file dialog, and prints the chosen names as JSON."""

import json
import sys

if __name__ == "__main__":
    from tkinter import Tk, filedialog

    folder, kind, *suffixes = sys.argv[1:]
    root = Tk()
    root.withdraw()
    root.attributes("-topmost", True)
    suffixes += [suffix.upper() for suffix in suffixes]  # On Linux, Tk matches their case.
    filters = [(kind.capitalize(), suffixes), ("All files", ["*"])]
    names = filedialog.askopenfilenames(title=f"Open {kind}", initialdir=folder, filetypes=filters)
    print(json.dumps(list(names)))
