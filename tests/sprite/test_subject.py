"""Only the last test runs the model. It never downloads it: .ci/run does that beforehand."""

import sys
from importlib.util import find_spec
from threading import Event
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageFilter

from tetrisprinter.sprite import subject
from tetrisprinter.sprite.subject import fetch_model, must_fetch_model, subject_alone
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.system.files import bundled
from tetrisprinter.system.progress import Cancelled


@pytest.fixture
def model(monkeypatch):
    """A stand-in that takes all that is red for the subject, and lists its runs."""
    runs = []
    monkeypatch.setattr(subject, "_run_model", lambda rgb: runs.append(1) or rgb[0, 0] - rgb[0, 2])
    yield runs
    subject._mask.cache_clear()


@pytest.fixture
def hub(monkeypatch):
    """A stand-in for huggingface_hub, with nothing in its cache."""
    hub = SimpleNamespace(
        try_to_load_from_cache=lambda *_, **__: None,
        hf_hub_url=lambda *_, **__: "",
        get_hf_file_metadata=lambda *_, **__: None,
        hf_hub_download=None,
    )
    monkeypatch.setitem(sys.modules, "huggingface_hub", hub)
    monkeypatch.setattr(subject, "find_spec", lambda name: True)
    monkeypatch.delenv(subject.MODEL_FOLDER, raising=False)
    return hub


def test_two_subjects_stay_a_speck_and_a_pinhole_go_and_the_model_runs_once(model):
    photo = Image.new("RGB", (80, 40), "blue")
    for box in ((10, 10, 30, 40), (40, 20, 50, 40), (70, 2, 73, 5)):
        photo.paste("red", box)
    photo.putpixel((20, 20), (0, 0, 255))
    cut = subject_alone(photo)
    assert (cut.size, cut.getbbox()) == (photo.size, (10, 10, 50, 40))
    assert cut.getchannel("A").getcolors() == [(2400, 0), (800, 255)]
    assert cut.getpixel((20, 20)) == (0, 0, 255, 255)
    assert subject_alone(photo.copy()) == cut and len(model) == 1


def test_a_picture_with_no_subject_is_refused(model):
    with pytest.raises(PrinterError, match=r"no subject.*--backdrop"):
        subject_alone(Image.new("RGBA", (9, 9), "blue"))


def test_without_the_extra_one_line_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(subject, "find_spec", lambda name: None)
    with pytest.raises(PrinterError, match=r'pip install "\.\[subject\]"'):
        subject_alone(Image.new("RGB", (9, 9)))


def test_a_named_folder_serves_with_no_download(hub, tmp_path, monkeypatch):
    monkeypatch.setenv(subject.MODEL_FOLDER, str(tmp_path))
    with pytest.raises(PrinterError, match=r"not in this folder.*model_quantized\.onnx"):
        fetch_model()
    (path := tmp_path / "model_quantized.onnx").touch()
    assert not must_fetch_model() and fetch_model() == path


def test_offline_the_line_names_the_way_around(hub):
    def download(*_, **__):
        raise ConnectionError

    hub.hf_hub_download = download
    assert must_fetch_model()
    with pytest.raises(PrinterError, match=r"check the connection.*TETRISPRINTER_MODEL"):
        fetch_model()


def test_a_stalled_download_reports_its_bytes_and_can_be_cancelled(hub):
    over = Event()

    def download(*_, tqdm_class, **__):
        tqdm_class(initial=100, total=900).update(200)
        over.wait(10)

    def progress(done, total):
        if done == 300:
            raise Cancelled

    hub.hf_hub_download = download
    with pytest.raises(Cancelled):
        fetch_model(progress)
    over.set()


def test_the_real_model_cuts_a_figure_out_of_a_mottled_scene():
    if not (find_spec("onnxruntime") and find_spec("huggingface_hub")) or must_fetch_model():
        pytest.skip("it needs the subject extra and the fetched model")
    mottle = np.random.default_rng(1).integers((40, 70, 30), (150, 190, 140), (12, 16, 3), np.uint8)
    photo = Image.fromarray(mottle).resize((640, 480))
    dolls = Image.open(bundled("assets") / "sprites/nesting_dolls.png").convert("RGBA")
    figure = Image.new("RGBA", photo.size)
    figure.paste(dolls.resize((dolls.width * 8, dolls.height * 8)), (130, 60))
    photo.paste(figure, mask=figure)
    cut = subject_alone(photo.filter(ImageFilter.GaussianBlur(1)))
    found, drawn = (np.asarray(image)[..., 3] >= 128 for image in (cut, figure))
    assert (found & drawn).sum() / (found | drawn).sum() > 0.9
