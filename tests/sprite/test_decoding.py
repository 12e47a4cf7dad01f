import os
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from drawing import INKS, sprite_of, sprites
from hypothesis import given
from hypothesis import strategies as st
from imaging import image_of, load, read
from PIL import Image

from benchmarks.saved_images import encoded
from tetrisprinter.errors import PrinterError
from tetrisprinter.sprite import load_sprite

FLAG = sprite_of(".rg rbb y.k")
TILE = sprite_of("rgb gby")
FORMATS = {
    "PNG": {},
    "GIF": {},
    "BMP": {},
    "WEBP": {"lossless": True},
    "TGA": {"compression": "tga_rle"},
    "ICO": {"sizes": [(3, 3)]},
    "TIFF": {"compression": "tiff_lzw"},
}


def png(width, height, depth, color_type, row, key=None):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, 0))
    chunks = header + (chunk(b"tRNS", key) if key else b"")
    chunks += chunk(b"IDAT", zlib.compress(b"\0" + row)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def words(*values):
    return struct.pack(f">{len(values)}H", *values)


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_is_known_by_content_and_keeps_its_transparency(format):
    assert load(image_of(FLAG), format, FORMATS[format]) == FLAG


@given(sprites(max_width=32, max_height=8, inks="rgbyk"))
def test_exact_takes_any_sprite_as_it_is(sprite):
    assert load(image_of(sprite), exact=True) == sprite


@pytest.mark.parametrize(
    ("data", "grays"),
    [
        (png(3, 1, 2, 0, bytes([0b11_01_10_00]), words(1)), [255, None, 170]),
        (png(3, 1, 4, 0, bytes([0x1F, 0x20]), words(15)), [17, None, 34]),
        (png(3, 1, 16, 0, words(0x8080, 0x8081, 0x01F0), words(0x8081)), [128, None, 2]),
        (png(3, 1, 16, 2, words(*[0x8080] * 5, 0x8081, 0, 0, 0), words(0x8080, 0x8080, 0x8081)),
         [128, None, 0]),
        (png(3, 1, 8, 4, bytes([9, 128, 9, 127, 7, 255])), [9, None, 7]),
    ],
    ids=["2-bit key", "4-bit key", "16-bit gray key", "16-bit color key", "alpha from 128"],
)  # fmt: skip
def test_png_depths_and_transparency(data, grays):
    (row,) = read(data, exact=True).pixels
    assert row == tuple(None if gray is None else (gray,) * 3 for gray in grays)


@pytest.mark.parametrize(
    ("mode", "value"), [("F", 0.2), ("I;16", 13107), ("CMYK", (204,) * 3 + (0,))]
)
def test_deep_and_print_tiffs(mode, value):
    assert load(Image.new(mode, (1, 1), value), "TIFF").pixels == (((51, 51, 51),),)


@pytest.mark.parametrize("format", ["BMP", "TGA"])
def test_an_alpha_channel_that_was_never_filled_in_is_opaque(format):
    image = image_of(TILE)
    image.putalpha(0)
    assert load(image, format) == TILE


@pytest.mark.parametrize("format", ["PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, "bgr ybg"), (3, "ybg bgr"), (4, "gby rgb"), (5, "rg gb by"), (6, "by gb rg"),
     (7, "yb bg gr"), (8, "gr bg yb")],
)  # fmt: skip
def test_exif_turns_the_image_upright(format, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert load(image_of(sprite_of(stored)), format, FORMATS[format] | {"exif": exif}) == TILE


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP", "TIFF"])
def test_an_animation_gives_its_first_frame_or_the_one_asked_for(format):
    second = sprite_of("gby rgb")
    options = FORMATS[format] | {"save_all": True, "append_images": [image_of(second)]}
    data = encoded(image_of(TILE), format, **options)
    assert (read(data).pixels, read(data).notes) == (TILE.pixels, ("frame 1 of 2",))
    assert read(data, frame=2).pixels == second.pixels
    for frame in (-1, 0, 3):
        with pytest.raises(PrinterError, match=f"no frame {frame}.*from 1 to 2"):
            read(data, frame=frame)


def test_a_cameras_second_picture_is_no_frame():
    photo = Image.new("RGB", (4, 4), INKS["b"])
    assert load(photo, "MPO", {"save_all": True, "append_images": [photo]}).notes == ()


def test_crop_takes_one_sprite_from_a_sheet():
    sheet = image_of(sprite_of("rr..g.. rr.ggg."))
    assert load(sheet, crop=(2, 0, 5, 2)) == sprite_of(".g. ggg")
    with pytest.raises(PrinterError, match="wholly transparent"):
        load(sheet, crop=(2, 0, 1, 2))


@pytest.mark.parametrize("crop", [(-1, 0, 2, 2), (2, 0, 2, 2), (0, 0, 0, 1), (0, 1, 1, -1)])
def test_a_crop_out_of_range_is_refused(crop):
    with pytest.raises(PrinterError, match="not within the 3×2 image"):
        load(image_of(TILE), crop=crop)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear diary, today I drew a frog.", "not an image"),
        (encoded(Image.new("RGB", (2, 2)), "PPM"), "not an image"),
        (encoded(Image.new("RGBA", (2, 2), (9, 9, 9, 127))), "wholly transparent"),
        (png(10001, 10000, 1, 0, b""), "10001×10000, past the limit of 100 megapixels"),
        (png(99999, 99999, 1, 0, b""), "past the limit of 100 megapixels"),
    ],
    ids=["empty", "text", "another format", "transparent", "too large", "far too large"],
)
def test_refusals_name_the_file_and_the_cause(data, cause):
    with pytest.raises(PrinterError, match=f"picture: .*{cause}"):
        read(data)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(PrinterError, match="no such file"):
        load_sprite(tmp_path / "nothing.png")
    with pytest.raises(PrinterError, match="folder"):
        load_sprite(tmp_path)


NOISE = Image.frombytes("RGB", (24, 24), bytes(n * n * 31 % 251 for n in range(24 * 24 * 3)))
FILES = {f: encoded(NOISE, f, **o) for f, o in (FORMATS | {"JPEG": {}, "ICO": {}}).items()}


@pytest.mark.parametrize("format", FILES)
def test_a_cut_off_file_is_refused_in_one_line(format, capfd):
    with pytest.raises(PrinterError, match="cut off"):
        read(FILES[format][: len(FILES[format]) * 2 // 3])
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("format", FILES)
@given(damage=st.lists(st.tuples(st.integers(-150, 400), st.integers(0, 255)), max_size=3))
def test_a_damaged_file_gives_a_sprite_or_a_clear_error(format, damage, capfd):
    data = bytearray(FILES[format])
    for place, value in damage:
        data[place % len(data)] = value
    try:
        assert 1 <= read(data).width <= 64
    except PrinterError as error:
        assert error.file is not None
    assert capfd.readouterr().err == ""


def test_a_clean_sprite_loads_without_numpy(tmp_path):
    image_of(FLAG).save(tmp_path / "flag.png")
    script = (
        "import sys, tetrisprinter.sprite as sprite; assert 'PIL' not in sys.modules;"
        "sprite.load_sprite(sys.argv[1]); assert 'numpy' not in sys.modules"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-c", script, tmp_path / "flag.png"]
    assert subprocess.run(command, env=environment, check=False).returncode == 0
