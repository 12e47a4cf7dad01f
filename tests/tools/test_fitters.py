"""The programs that fit the beam's weights."""

import json
import shutil
import sys

import numpy as np
import pytest

from tetrisprinter.convert.beam.score import WEIGHTS_FILE, stored_weights
from tools import fit_score, fit_shortlist
from tools.lessons import fit, lesson

SHORT_LESSON = 11  # The seed of a small sprite.


def test_regression_keeps_the_features_that_tell_good_from_bad():
    table = np.random.default_rng(0).integers(-3, 4, (2000, 3), np.int16)
    table *= np.where(2 * table[:, :1] - table[:, 2:] > 0, 1, -1).astype(np.int16)
    weights = fit(["worse", "noise", "better"], table, 2)
    assert list(weights) == ["worse", "better"]
    assert weights["worse"] == pytest.approx(-2 * weights["better"], rel=0.3)
    assert weights["worse"] > 0


def test_the_stored_score_prefers_the_states_that_last():
    weights = stored_weights("painted")
    names, table = fit_score.pairs(lesson(SHORT_LESSON, painted=True), weights, 30, 0)
    worse_by = table @ np.array([weights.get(name, 0) for name in names])
    assert weights.keys() <= set(names)
    assert (worse_by > 0).mean() > 0.6


def test_fitting_the_shortlist_changes_only_its_own_weights(tmp_path, monkeypatch):
    file = shutil.copy(WEIGHTS_FILE, tmp_path / "weights.json")
    options = ["--sprites", "1", "--width", "8", "--features", "5", "--file", str(file)]
    monkeypatch.setattr(sys, "argv", ["fit_shortlist", *options])
    fit_shortlist.main()
    written = json.loads(file.read_bytes())
    assert len(written.pop("shortlist")) == 5
    assert written == {name: stored_weights(name) for name in ("fixed", "painted")}
