"""The `preview` command: image → the sprite that would print."""

from argparse import Namespace

from tetrisprinter.cli.common import check_png_output, image_options, tell_notes
from tetrisprinter.errors import printable
from tetrisprinter.formats.png import save_png
from tetrisprinter.sprite import load_sprite


def run(args: Namespace) -> None:
    check_png_output(args)
    sprite = load_sprite(args.file, image_options(args))
    save_png(sprite.pixels, args.output)
    tell_notes(args.file, sprite.notes)
    colors = len(sprite.palette)
    size = f"{sprite.width}×{sprite.height}, {colors} color{'s' * (colors > 1)}"
    print(printable(f"{args.output}: {size}"))
