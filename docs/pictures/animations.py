"""Draw animations.png: the picture that an animated GIF prints as.

python -m docs.pictures.animations
"""

from pathlib import Path

from PIL import Image

from benchmarks.saved_images import encoded, padded, scaled
from docs.pictures.images import sprite
from tetrisprinter.colors import background_for
from tetrisprinter.sprite import ImageOptions
from tetrisprinter.sprite.artwork import Artwork
from tetrisprinter.sprite.rgba import image_of

# For each frame of a hop: the frog's height, and how far it is off the ground.
HOP = (16, 0), (15, 0), (17, 4), (16, 7), (17, 3)


def hop():
    """The frog's hop, enlarged and on white, as a GIF from the web would be."""
    frog, frames = sprite("frog"), []
    for height, lift in HOP:
        pose = frog.resize((frog.width, height), Image.Resampling.NEAREST)
        frame = padded(pose, [3, 26 - height - lift, 3, 2 + lift], (255, 255, 255))
        frames.append(scaled(frame, 8))
    return encoded(frames[0], "GIF", save_all=True, append_images=frames[1:], duration=120)


def main():
    strip = Artwork(hop()).sprite(ImageOptions(animate=True))
    print(", ".join(strip.notes), strip.width, strip.height)
    page = padded(image_of(strip.pixels), [3] * 4, background_for(strip.palette))
    scaled(page, 8).save(Path(__file__).with_suffix(".png"), optimize=True)


if __name__ == "__main__":
    main()
