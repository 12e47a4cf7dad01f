"""Frames and sound → H.264 and AAC in an MP4 that browsers play."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from pygame import Surface
from pygame.surfarray import pixels2d

from tetrisprinter.errors import PrinterError
from tetrisprinter.show.audio.voices import RATE, Samples
from tetrisprinter.show.draw.layout import Size

_BT709 = 1  # FFmpeg's number for its primaries, transfer and matrix alike.
# Most of a frame stands still and the rest moves by whole pixels, so the quickest search for motion
# serves. One fixed quality needs no look ahead, and CABAC wins back a third of the size.
_X264 = {"preset": "ultrafast", "qp": "22", "x264-params": "cabac=1"}
_AAC = {"b": "128k", "aac_coder": "fast"}  # Its own 69 kbit/s smears the pulse waves.
_THREADS = 3  # Each costs memory, and a fixed number gives the same file on every machine.


def write_mp4(
    path: Path,
    frames: Iterable[Surface | None],
    size: Size,
    fps: int,
    sound: Iterator[Samples] | None,
) -> None:
    """None in `frames` repeats a frame. A failure to write is raised as an OSError."""
    try:
        # The index goes first in the file, so that it plays while it downloads.
        with av.open(str(path.absolute()), "w", "mp4", {"movflags": "+faststart"}) as container:
            _encode(container, frames, size, fps, sound)
    except av.FFmpegError as error:
        if isinstance(error, OSError):
            raise
        cause = f"the video cannot be encoded ({error.strerror})"
        raise PrinterError(cause, "try another --video-size, or a .gif") from None


def _encode(
    container: OutputContainer,
    frames: Iterable[Surface | None],
    size: Size,
    fps: int,
    sound: Iterator[Samples] | None,
) -> None:
    video = container.add_stream("libx264", fps, _X264)
    codec = video.codec_context
    codec.width, codec.height, codec.pix_fmt = *size, "yuv420p"
    codec.thread_type, codec.thread_count = "FRAME", _THREADS
    # Players guess at an untagged video's colors, so convert to BT.709 and say so.
    codec.color_primaries = codec.color_trc = codec.colorspace = _BT709
    codec.color_range = ColorRange.MPEG
    audio = container.add_stream("aac", RATE, _AAC, layout="mono") if sound else None

    reformatter, samples_written = VideoReformatter(), 0
    for index, surface in enumerate(frames):
        if surface is not None:
            picture = _to_yuv(surface, reformatter)
        picture.pts, picture.time_base = index, Fraction(1, fps)
        container.mux(video.encode(picture))
        while audio and sound and samples_written * fps < (index + 1) * RATE:
            block = av.AudioFrame.from_ndarray(next(sound)[None], "s16", "mono")
            block.sample_rate, block.pts = RATE, samples_written
            samples_written += block.samples
            container.mux(audio.encode(block))
    container.mux(video.encode(None))
    if audio:
        container.mux(audio.encode(None))


def _to_yuv(surface: Surface, reformatter: VideoReformatter) -> av.VideoFrame:
    width, height = surface.get_size()
    pixels = pixels2d(surface).T.view(np.uint8).reshape(height, width, 4)
    return reformatter.reformat(
        av.VideoFrame.from_numpy_buffer(pixels, "bgra"),
        format="yuv420p",
        dst_colorspace=Colorspace.ITU709,
        dst_color_range=ColorRange.MPEG,
        interpolation="AREA",  # Any wider filter smears color across the edges of squares.
    )
