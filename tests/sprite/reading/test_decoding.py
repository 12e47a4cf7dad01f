import struct
import zlib
from itertools import chain
from pathlib import Path

import pytest
from drawing import INKS, sprite_of, sprites
from hypothesis import given, settings
from hypothesis import strategies as st
from imaging import image_of, load, read
from PIL import Image, ImageCms

from benchmarks.saved_images import display_p3, encoded
from tetrisprinter.sprite import load_sprite
from tetrisprinter.sprite.palette import gap
from tetrisprinter.sprite.reading.decode import Decoder, looks_like_image
from tetrisprinter.system.errors import PrinterError, Unreadable
from tetrisprinter.system.files import bundled

# The test runner drops the filter that the decoder sets.
pytestmark = pytest.mark.filterwarnings("ignore:::PIL.*")

HEIC = Path(__file__).with_name("frog.heic")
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
        (encoded(Image.new("RGBA", (2, 2), (9, 9, 9, 0))), "wholly transparent"),
        (png(10001, 10000, 1, 0, b""), "10001×10000, past the limit of 100 megapixels"),
        (png(99999, 99999, 1, 0, b""), "past the limit of 100 megapixels"),
        (png(10_000_000, 1, 1, 0, b""), "10000000×1, past the limit of 65,535 pixels a side"),
        (b'{"modelVersion":2,"piskel":{"name":"frog"}}', "a Piskel file.*export it as PNG"),
        (b"\xef\xbb\xbf<?xml version='1.0'?>\n<!-- A frog -->\n<svg/>", "an SVG.*export it as PNG"),
        (b"8BPS\0\1", r"a Photoshop file \(PSD\).*export it as PNG"),
        (b"\0\0\0\x18ftypheic" + bytes(20), "cut off or damaged"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(data, cause, tmp_path):
    (tmp_path / "picture").write_bytes(data)
    with pytest.raises(PrinterError, match=f"picture: .*{cause}"):
        load_sprite(tmp_path / "picture")


def test_a_format_that_takes_more_memory_has_a_lower_limit():
    data = bytearray(encoded(Image.new("RGB", (8, 8)), "AVIF"))
    struct.pack_into(">II", data, data.index(b"ispe") + 8, 8000, 8000)
    with pytest.raises(PrinterError, match="8000×8000, past the limit of 52 megapixels"):
        read(data)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(PrinterError, match="no such file"):
        load_sprite(tmp_path / "nothing.png")
    with pytest.raises(PrinterError, match="folder"):
        load_sprite(tmp_path)


NOISE = Image.frombytes("RGB", (24, 24), bytes(n * n * 31 % 251 for n in range(24 * 24 * 3)))
FILES = {f: encoded(NOISE, f, **o) for f, o in (FORMATS | {"JPEG": {}, "ICO": {}}).items()}
PHONE_FILES = {"AVIF": encoded(NOISE, "AVIF"), "HEIC": HEIC.read_bytes()}


@pytest.mark.parametrize("format", [*FILES, *PHONE_FILES])
def test_a_cut_off_file_or_paste_is_refused_in_one_line(format, capfd):
    data = (FILES | PHONE_FILES)[format]
    with pytest.raises(Unreadable, match="cut off"):
        read(data[: len(data) * 2 // 3])
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("format", FILES)
@settings(max_examples=25)
@given(damage=st.lists(st.tuples(st.integers(-150, 400), st.integers(0, 255)), max_size=3))
def test_a_damaged_file_gives_a_sprite_or_a_clear_error(format, damage, capfd):
    data = bytearray(FILES[format])
    for place, value in damage:
        data[place % len(data)] = value
    try:
        assert 1 <= read(data).width <= 128
    except PrinterError as error:
        assert error.remedy
    assert capfd.readouterr().err == ""


def test_a_bmp_whose_declared_alpha_is_all_zero_is_opaque():
    masks = struct.pack("<4I", 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
    header = struct.pack("<IiiHHI20x", 108, 2, 1, 1, 32, 3) + masks + bytes(52)
    data = b"BM" + struct.pack("<I4xI", 130, 122) + header + bytes([3, 2, 1, 0, 90, 80, 70, 0])
    assert read(data).pixels == (((1, 2, 3), (70, 80, 90)),)


@pytest.mark.parametrize("frames", [1, 2])
@pytest.mark.parametrize("lossless", [True, False])
def test_a_large_profile_does_not_hide_how_a_webp_was_compressed(lossless, frames):
    more = {"save_all": True, "append_images": [NOISE.rotate(90)]} if frames > 1 else {}
    profile = b"VP8LVP8 " * 20_001 + b"."
    data = encoded(NOISE, "WEBP", lossless=lossless, icc_profile=profile, **more)
    assert Decoder(data).frame(1).lossy is not lossless


def test_a_profile_is_applied_unless_the_pixels_are_to_be_exact():
    p3_red = 234, 51, 35
    data = encoded(Image.new("RGB", (2, 2), p3_red), icc_profile=display_p3())
    ((red, green, blue),) = read(data).palette
    assert red >= 254 and green <= 3 and blue <= 3
    assert read(data, exact=True).palette == (p3_red,)


@pytest.mark.parametrize(
    "profile",
    [ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), display_p3()[:200]],
    ids=["sRGB", "damaged"],
)
def test_some_profiles_change_nothing(profile):
    assert load(image_of(FLAG), saving={"icc_profile": profile}) == FLAG


@pytest.mark.parametrize(
    ("name", "data", "is_image"),
    [
        ("damaged.PNG", b"oops", True),
        ("empty.jpg", b"", True),
        ("layers.psd", b"8BPS", True),
        ("download", FILES["GIF"], True),
        ("notes.txt", b"BMW owners' club", False),
        ("plan.json", b'{"format": "tetrisprinter-plan"}', False),
        (".DS_Store", b"\0\0\0\1Bud1", False),
        ("clip.mp4", b"\0\0\0\x18ftypisom", False),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_only_what_is_plainly_no_picture_is_passed_over(name, data, is_image, tmp_path):
    (tmp_path / name).write_bytes(data)
    assert looks_like_image(tmp_path / name) is is_image


def test_a_phones_heic_gives_the_sprite_in_it():
    """The file is the bundled frog at 12× on white."""
    sprite = load_sprite(HEIC)
    frog = load_sprite(bundled("assets") / "sprites/frog.png")
    pairs = list(zip(chain(*sprite.pixels), chain(*frog.pixels), strict=True))
    assert all(bool(got) == bool(drawn) for got, drawn in pairs)
    assert max(gap(got, drawn) for got, drawn in pairs if drawn) <= 24
