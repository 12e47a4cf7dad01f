from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tetrisprinter.show.audio import band, tune, voices
from tetrisprinter.show.audio.score import Score
from tetrisprinter.show.audio.tune import BEAT, STEPS, Bar, Tone, chord_of
from tetrisprinter.show.audio.voices import RATE, Note, Voice

ALL_BARS = tune.DANCE + tune.INTERLUDE + tune.FINALE


def score_of(end_of_play, slow_motion=None):
    times = {"end_of_play": end_of_play, "length": end_of_play + 4.9, "slow_motion": slow_motion}
    return Score(SimpleNamespace(**times))


def test_the_notation():
    bars = tune.read_bars("Bb A7 | C4 - . F#5  Bb3 - - -")
    melody = (Tone(0, 2, 60), Tone(3, 1, 78), Tone(4, 4, 58))
    assert bars == (Bar(((10, 2, 5), (9, 1, 4, 7)), melody),)


def test_the_melody_is_in_its_chord_on_every_beat_and_long_note():
    for bar in ALL_BARS:
        for step, steps, pitch in bar.melody:
            if step % BEAT == 0 or steps > 2:
                assert pitch % 12 in bar.chord_at(step)


@pytest.mark.parametrize("lineup", [*band.BUILD, band.HUSHED, band.RINGING, band.FESTIVE])
def test_the_band_keeps_to_the_chord_the_bar_and_a_phones_range(lineup):
    for bar in ALL_BARS:
        melody = {(step, pitch % 12) for step, _, pitch in bar.melody}
        for note in lineup.play(bar, ends_phrase=True):
            assert 0 <= note.start < note.end <= STEPS
            if note.voice.sustain:  # It is no drum.
                name = note.pitch % 12
                assert name in bar.chord_at(note.start) or (note.start, name) in melody
                assert voices.hertz(note.pitch) > 140


@given(st.floats(1.3, 86_401), st.none() | st.tuples(st.floats(0, 1), st.floats(0, 1)))
@example(1.3, None)
@example(86_401, (0.5, 0.51))
def test_any_show_is_filled_with_whole_bars_and_resolves_on_the_last_move(end, shares):
    score = score_of(end, shares and tuple(sorted(share * end for share in shares)))
    *play, finale = score.sections
    assert (play[0].start, finale.start, finale.end) == (0, end, end + 4.9)
    assert all(one.end == other.start for one, other in pairwise(score.sections))
    assert score.moment(end - 0.01).chord == chord_of("A7")
    assert score.moment(end + 0.01).chord == score.moment(end + 9).chord == chord_of("D")
    for section in play:
        assert section.time_of(section.bars) == pytest.approx(section.end)
        for index in (0, section.bars - 1):
            assert 0.45 < STEPS * section.step_seconds(index) < 1.7


def test_the_default_show_plays_the_whole_tune_and_builds():
    first, interlude, second, _ = score_of(31.1, (15.5, 17.7)).sections
    dance = [(part, index) for part in (first, second) for index in range(part.bars)]
    assert tuple(part.bar(index) for part, index in dance) == tune.DANCE
    lineups = [band.BUILD.index(part.lineup(part, index)) for part, index in dance]
    assert lineups == [0] * 8 + [1] * 8 + [2] * 8 + [3] * 8
    steps = [part.step_seconds(index) for part, index in dance]
    assert steps == sorted(steps, reverse=True)
    assert steps[0] > 1.25 * steps[-1]
    assert (interlude.start, interlude.end) == (15.5, 17.7)
    assert interlude.lineup(interlude, 0) == band.HUSHED


def test_any_stretch_sounds_the_same_however_it_is_cut():
    score, first = score_of(86_400), 86_399 * RATE
    whole = score.wave(first, 70_000)
    parts = [score.wave(first + start, 7000) for start in range(0, 70_000, 7000)]
    assert abs(whole - np.concatenate(parts)).max() < 1e-6
    assert whole.std() > 0.1


@pytest.mark.parametrize("table", [voices.pulse(0.125), voices.pulse(0.5), voices.triangle])
def test_a_voice_is_in_tune_and_does_not_alias(table):
    wave = voices.render([Note(0, 1, Voice(table, 1, 1), 93, 0.5)], 0, RATE)
    energy = abs(np.fft.rfft(wave)) ** 2
    assert energy.argmax() == 1760
    overtones = sum(energy[hertz - 40 : hertz + 40].sum() for hertz in range(1760, 9000, 1760))
    assert overtones > 0.995 * energy.sum()
    assert max(abs(wave[0]), abs(wave[-1])) < 0.005


def test_noise_is_the_shift_registers_whole_sequence():
    bits = voices.noise(0) > 0
    assert (bits[15:] == bits[:-15] ^ bits[1:-14]).all()
    assert bits[:-1].sum() == 2**14
