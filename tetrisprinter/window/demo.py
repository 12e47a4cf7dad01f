"""Playing the demo's turns at the pace of an NES."""

from collections.abc import Iterator
from itertools import count, islice, pairwise, repeat
from typing import NamedTuple

from tetrisprinter.demo import HEIGHT, WIDTH, Turn, play
from tetrisprinter.game import PIECES, Well
from tetrisprinter.game.colors import BLACK, level_color
from tetrisprinter.show.timeline import pacing
from tetrisprinter.show.timeline.scene import (
    CLEAR_STEPS,
    RINGED,
    Cue,
    Flight,
    Paint,
    Scene,
    Stage,
    Tally,
    clear_sound,
)
from tetrisprinter.window.jobs.tasks import Task
from tetrisprinter.window.playback import Playback

LEVEL_PAINTS = tuple(
    tuple(Paint(level_color(piece, level), piece in RINGED) for piece in PIECES)
    for level in range(10)
)


class Player(NamedTuple):
    """A player, for someone who has never heard of it."""

    title: str
    habit: str


PLAYERS = {
    "el-ashi": Player("careful", "The careful player keeps its stack low, and hardly ever loses."),
    "points": Player("greedy", "The greedy player takes what scores best now, and soon loses."),
}
_TURNS_AHEAD = 8
_WAIT_FRAMES = 10  # After a spawn, and after a lock.
_GAME_OVER_FRAMES = 240
_LEVEL_OF_ONE_FRAME_A_ROW = 29

# A scene, the frames for which it stands, and the sound that it starts with.
Beat = tuple[Scene, float, Cue | None]


class DemoPlayback(Playback):
    """A thread chooses moves some turns ahead, so the frame loop never waits for one."""

    speeds = (1 / 4, 1 / 2, 1.0, 2.0, 4.0, 8.0)

    def __init__(self, player: str, seed: int | None, pieces: int | None) -> None:
        self.stage = Stage(PLAYERS[player].title, WIDTH, HEIGHT, 0, BLACK)
        self.player, self._seed, self._pieces = player, seed, pieces
        self._top_score = 0
        self._scene: Scene
        self._beats: Iterator[Beat | None]
        self._frames_left: float
        self.restart()

    @property
    def over(self) -> bool:
        return False

    def advance(self, seconds: float) -> list[Cue]:
        cues = []
        self._frames_left -= 0 if self.paused else seconds * self.speed * pacing.NES_FPS
        while self._frames_left < 0:
            beat = next(self._beats)
            if beat is None:  # The player is still thinking.
                self._frames_left = 0
                break
            self._scene, frames, cue = beat
            self._frames_left += frames
            cues += [cue] if cue else []
        return cues

    def scene(self) -> Scene:
        return self._scene

    def restart(self) -> None:
        self.paused = False
        empty = tuple(Well(WIDTH, HEIGHT).rows)
        self._scene = Scene(empty, LEVEL_PAINTS[0], LEVEL_PAINTS[0], top_score=self._top_score)
        self._beats, self._frames_left = self._games(), 0.0

    def _games(self) -> Iterator[Beat | None]:
        """Game after game. Yield None while the player thinks, and raise a fault in that."""
        for number in count():
            seed = None if self._seed is None else self._seed + number
            tally = Tally()
            for turn in _thought_ahead(islice(play(self.player, seed), self._pieces)):
                if not turn:
                    yield None
                    continue
                yield from self._beats_of(turn, tally.after_spawn(turn.lock.pose.piece))
                tally = self._scene.tally
            banner = ("THE END",) if tally.pieces == self._pieces else ("GAME", "OVER")
            yield self._scene._replace(banner=banner), _GAME_OVER_FRAMES, Cue(0, "finish")
            if self._pieces:
                yield from repeat(None)

    def _beats_of(self, turn: Turn, tally: Tally) -> Iterator[Beat]:
        pose, cleared = turn.lock
        scene = self._dressed(Scene(turn.before, (), (), tally), turn)
        paint = scene.paints[PIECES.index(pose.piece)]
        row_frames = 1 if tally.level >= _LEVEL_OF_ONE_FRAME_A_ROW else pacing.ROW_FRAMES
        yield scene._replace(flight=Flight(turn.path[0], paint)), _WAIT_FRAMES, None
        for last, step in pairwise(turn.path):
            moved = scene._replace(flight=Flight(step, paint))
            if step.y != last.y:
                yield moved, row_frames, None
            else:
                yield moved, pacing.SHIFT_FRAMES, Cue(0, "shift" if step.x != last.x else "rotate")

        scene = scene._replace(flight=Flight(pose, paint), clearing=cleared)
        cue: Cue | None = Cue(0, "lock", pose.x / WIDTH)
        if cleared:
            cue = Cue(0, clear_sound(len(cleared)))
            for erased in range(1, CLEAR_STEPS + 1):
                flash = len(cleared) == 4 and erased <= 2 and self.speed <= 1
                beat = scene._replace(clear_step=erased, flash=flash)
                yield beat, pacing.CLEAR_FRAMES / CLEAR_STEPS, cue
                cue = None
        well = Well(WIDTH, HEIGHT)
        well.rows = list(turn.before)
        well.lock(pose, PIECES.index(pose.piece))
        after = Scene(tuple(well.rows), (), (), tally.after_clear(len(cleared)))
        yield self._dressed(after, turn), _WAIT_FRAMES, cue

    def _dressed(self, scene: Scene, turn: Turn) -> Scene:
        """Add the level's colors, the next piece and the best score so far."""
        paints = LEVEL_PAINTS[scene.tally.level % len(LEVEL_PAINTS)]
        self._top_score = max(self._top_score, scene.tally.score)
        upcoming = turn.next_piece, paints[PIECES.index(turn.next_piece)]
        return scene._replace(
            paints=paints, type_paints=paints, upcoming=upcoming, top_score=self._top_score
        )


def _thought_ahead(turns: Iterator[Turn]) -> Iterator[Turn | None]:
    """Yield some turns while the next are chosen, and None if those are not ready."""
    chosen: list[Turn] = []
    while True:
        thinking = Task(lambda _progress: list(islice(turns, _TURNS_AHEAD)))
        yield from chosen
        while thinking.running:
            yield None
        if not (chosen := thinking.result()):
            return
