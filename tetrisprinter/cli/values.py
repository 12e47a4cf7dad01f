"""Readers for the values of command-line options."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import TypeVar

from PIL import ImageColor

from tetrisprinter.game import Color
from tetrisprinter.printing.options import read_crop
from tetrisprinter.printing.outputs import VIDEO_SIZES, is_video_size
from tetrisprinter.sprite.options import Crop

Number = TypeVar("Number", int, float)


def between(kind: type[Number], least: Number, most: Number) -> Callable[[str], Number]:
    def read(text: str) -> Number:
        try:
            if least <= (value := kind(text)) <= most:
                return value
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise ArgumentTypeError(f"{text!r} is not {noun} from {least} to {most}")

    return read


def crop(text: str) -> Crop:
    try:
        return read_crop(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not X,Y,W,H, such as 16,0,16,16") from None


def point(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,9}), ?(\d{1,9})", text):
        return int(match[1]), int(match[2])
    raise ArgumentTypeError(f"{text!r} is not X,Y, such as 12,30")


def color(text: str) -> Color:
    try:
        red, green, blue, *_ = ImageColor.getrgb(re.sub(r"^(?=[0-9a-fA-F]{6}$)", "#", text))
        if all(0 <= channel <= 255 for channel in (red, green, blue)):
            return red, green, blue
    except (ValueError, OverflowError):
        pass
    raise ArgumentTypeError(f"{text!r} is not a color, such as black or 1a2b3c")


def video_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", text)
    if match and is_video_size(size := (int(match[1]), int(match[2]))):
        return size
    raise ArgumentTypeError(f"{text!r} is not WxH with {VIDEO_SIZES}")
