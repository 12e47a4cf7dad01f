"""Measure the sound of real MP4s, and what it costs to make: python -m benchmarks.sound [IMAGE…]

Loudness and true peak come from FFmpeg's EBU R 128 meter, on the decoded AAC.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

from tetrisprinter import Plan, load_sprite, make_plan
from tetrisprinter.printing import gallery
from tetrisprinter.show.audio.sounds import soundtrack
from tetrisprinter.show.audio.speaker import Speaker
from tetrisprinter.show.audio.voices import RATE
from tetrisprinter.show.timeline import DEFAULT_DURATION, Timeline
from tetrisprinter.show.video import VideoOptions, record

SPRITES = ("strawberry", "nesting_dolls", "cathedral")
DURATIONS = (1, 8, 30, 120)
SILENCE_DBFS, BASS_HERTZ = -40, 200
FOLLOWED_SECONDS = 8


class Figures(NamedTuple):
    lufs: float
    true_peak: float  # In dBFS.
    silence: float  # The longest, in seconds.
    bass: float  # The share of the energy that is under BASS_HERTZ.


def measure(video: Path) -> Figures:
    with av.open(video) as container:
        graph = av.filter.Graph()
        source = graph.add_abuffer(template=container.streams.audio[0])
        meter = graph.add("ebur128", "metadata=1:peak=true")
        graph.link_nodes(source, meter, graph.add("abuffersink")).configure()
        blocks = []
        for block in container.decode(audio=0):
            blocks.append(block.to_ndarray()[0])
            graph.push(block)
        graph.push(None)
    readings: dict[str, str] = {}
    try:
        while True:
            readings |= graph.pull().metadata
    except av.EOFError:
        pass
    heard, peak = np.concatenate(blocks), float(readings["lavfi.r128.true_peak"])
    lufs = float(readings["lavfi.r128.I"])
    return Figures(lufs, 20 * np.log10(peak), longest_silence(heard), bass_share(heard))


def longest_silence(heard: NDArray[np.floating]) -> float:
    loud = np.flatnonzero(abs(heard) > 10 ** (SILENCE_DBFS / 20))
    return float(np.diff(loud, prepend=0, append=len(heard)).max() / RATE)


def bass_share(heard: NDArray[np.floating]) -> float:
    seconds = heard[: len(heard) // RATE * RATE].reshape(-1, RATE)
    energy = (abs(np.fft.rfft(seconds)) ** 2).sum(axis=0)  # By the hertz.
    return float(energy[:BASS_HERTZ].sum() / energy.sum())


def measure_videos(plans: list[Plan], video: Path) -> None:
    print("| Music | `--duration` | LUFS | True peak | Longest silence | Under 200 Hz |")
    print("|---|---|---|---|---|---|")
    for music in (True, False):
        for duration in DURATIONS:
            results = []
            for plan in plans:
                # The picture's size and rate have no bearing on the sound.
                options = VideoOptions((240, 240), fps=1, duration=duration, music=music)
                record(plan, "sound", video, options, replace=True)
                results.append(measure(video))
            most, least = Figures(*np.max(results, axis=0)), Figures(*np.min(results, axis=0))
            cells = f"{least.lufs:.1f} to {most.lufs:.1f} | {most.true_peak:.1f} dBFS"
            cells += f" | {most.silence:.2f} s | {most.bass:.0%}"
            print(f"| {'yes' if music else 'no'} | {duration} | {cells} |", flush=True)


def measure_cost(plan: Plan) -> None:
    timeline = Timeline(plan, "sound", DEFAULT_DURATION)
    start = time.process_time()
    blocks = sum(1 for _ in soundtrack(timeline, timeline.length))
    print(f"\nThe default track, {blocks} blocks: {time.process_time() - start:.2f} s of CPU")

    os.environ["SDL_AUDIODRIVER"] = "dummy"
    speaker, costs, begun = Speaker(muted=False), [], time.perf_counter()
    while (played := time.perf_counter() - begun) < FOLLOWED_SECONDS:
        start = time.thread_time()
        speaker.follow(timeline, timeline.length - FOLLOWED_SECONDS + played, True)
        costs.append(1000 * (time.thread_time() - start))
        time.sleep(1 / 60)
    print(f"Music in the window, a frame: mean {np.mean(costs):.2f} ms, most {max(costs):.1f} ms")


def benchmark() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    bundled = [path for path in gallery.sprites() if path.stem in SPRITES]
    parser.add_argument("images", nargs="*", type=Path, default=bundled)
    plans = [make_plan(load_sprite(image), effort="fast") for image in parser.parse_args().images]
    with tempfile.TemporaryDirectory() as folder:
        measure_videos(plans, Path(folder, "sound.mp4"))
    measure_cost(plans[0])


if __name__ == "__main__":
    benchmark()
