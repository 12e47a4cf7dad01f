"""A program that shows the file dialog, and prints the chosen names as JSON."""

import json
import sys

if __name__ == "__main__":
    from tkinter import Tk, filedialog

    title, folder = sys.argv[1:]
    root = Tk()
    root.withdraw()
    root.attributes("-topmost", True)
    print(json.dumps(list(filedialog.askopenfilenames(title=title, initialdir=folder))))
