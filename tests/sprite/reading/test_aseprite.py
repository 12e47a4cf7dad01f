"""The files here are made by a small writer, which follows the format's specification."""

import zlib
from struct import pack

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from imaging import read

from tetrisprinter.sprite.reading.decode import Decoder
from tetrisprinter.system.errors import PrinterError, Unreadable

R, G, B, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
FLIP_X, FLIP_Y, TURN = 1 << 31, 1 << 30, 1 << 29
HIDDEN, BACKGROUND, REFERENCE = 0, 1 | 8, 1 | 64


def chunk(kind, body):
    return pack("<IH", len(body) + 6, kind) + body


def text(name):
    return pack("<H", len(name.encode())) + name.encode()


def layer(name="art", flags=1, kind=0, depth=0, mode=0, opacity=255):
    fields = pack("<3H4xHB3x", flags, kind, depth, mode, opacity)
    return chunk(0x2004, fields + text(name) + pack("<I", 0) * (kind == 2))


def group(**fields):
    return layer("group", kind=1, **fields)


def any_cel(number, form, body, x=0, y=0, opacity=255, z=0):
    return chunk(0x2005, pack("<HhhBHh5x", number, x, y, opacity, form, z) + body)


def cel(number, rows, raw=False, **fields):
    data = np.array(rows, np.uint8).tobytes()
    body = pack("<2H", len(rows[0]), len(rows)) + (data if raw else zlib.compress(data))
    return any_cel(number, 0 if raw else 2, body, **fields)


def link(number, frame, **fields):
    return any_cel(number, 1, pack("<H", frame), **fields)


def tilemap(number, rows, **fields):
    body = pack("<3H4I10x", len(rows[0]), len(rows), 32, TURN - 1, FLIP_X, FLIP_Y, TURN)
    return any_cel(number, 3, body + zlib.compress(np.array(rows, "<u4").tobytes()), **fields)


def tileset(*tiles, flags=6):
    data = zlib.compress(np.array(tiles, np.uint8).tobytes())
    fields = pack("<3I2H16x", 0, flags, len(tiles), len(tiles[0][0]), len(tiles[0]))
    return chunk(0x2023, fields + text("tiles") + pack("<I", len(data)) + data)


def palette(*colors, first=0):
    entries = b"".join(pack("<H4B", 1, *color) + text("a name") for color in colors)
    return chunk(0x2019, pack("<3I8x", 256, first, first + len(colors) - 1) + entries)


def old_palette(kind, *colors):
    return chunk(kind, pack("<H2B", 1, 1, len(colors)) + bytes(sum(colors, ())))


def file_of(size, *frames, bits=32, flags=1, clear=0, delays=(100, 250, 0)):
    body = b""
    for index, chunks in enumerate(frames):
        data, delay = b"".join(chunks), delays[index % len(delays)]
        body += pack("<I3H2xI", len(data) + 16, 0xF1FA, 0xFFFF * bool(chunks), delay, len(chunks))
        body += data
    fields = len(body) + 128, 0xA5E0, len(frames), *size, bits, flags, 40, clear
    return pack("<I5HIH8xB99x", *fields) + body


def rows_of(data, frame=1):
    image = Decoder(data).frame(frame).image
    return [[tuple(pixel) for pixel in row] for row in np.asarray(image).tolist()]


def pixel_of(*chunks, **header):
    return rows_of(file_of((1, 1), chunks, **header))[0][0]


@pytest.mark.parametrize("raw", [False, True])
def test_cels_are_placed_and_clipped_to_the_canvas(raw):
    cels = [cel(0, [[R, G], [G, B]], raw, x=-1, y=-1), cel(1, [[R, G], [G, B]], raw, x=2, y=1)]
    cels += [cel(2, [[G]], raw, x=7), cel(3, [[G]], raw, y=-2)]
    assert rows_of(file_of((3, 2), [layer()] * 4 + cels)) == [[B, CLEAR, CLEAR], [CLEAR, CLEAR, R]]


def test_gray():
    assert pixel_of(layer(), cel(0, [[(90, 200)]]), bits=16) == (90, 90, 90, 200)


@pytest.mark.parametrize(("flags", "second"), [(1, CLEAR), (BACKGROUND, G)])
def test_the_transparent_index_is_a_color_only_in_the_background(flags, second):
    chunks = [palette(R, G), old_palette(4, (9, 9, 9)), layer(flags=flags), cel(0, [[0, 1]])]
    assert rows_of(file_of((2, 1), chunks, bits=8, clear=1)) == [[R, second]]


@pytest.mark.parametrize(("kind", "color"), [(4, (63, 0, 16, 255)), (0x11, (255, 0, 65, 255))])
def test_old_palettes(kind, color):
    assert pixel_of(old_palette(kind, (63, 0, 16)), layer(), cel(0, [[1]]), bits=8) == color


def test_hidden_layers_hidden_groups_and_references_are_left_out():
    layers = [layer(), layer(flags=HIDDEN), group(flags=HIDDEN), group(depth=1), layer(depth=2)]
    layers += [layer(depth=1), layer(flags=REFERENCE), group(), layer(depth=1)]
    cels = [cel(number, [[R]], x=x) for x, number in enumerate([0, 1, 4, 5, 6, 8])]
    assert rows_of(file_of((6, 1), layers + cels)) == [[R, CLEAR, CLEAR, CLEAR, CLEAR, R]]


def test_the_opacities_of_layer_and_cel_multiply_if_the_header_allows():
    chunks = layer(), layer(opacity=128), cel(0, [[R]]), cel(1, [[B]], opacity=128)
    assert pixel_of(*chunks) == (191, 0, 64, 255)
    assert pixel_of(*chunks, flags=0) == (127, 0, 128, 255)


def test_a_group_has_an_opacity_only_where_groups_are_drawn_apart():
    chunks = group(opacity=128), layer(depth=1), layer(depth=1), cel(1, [[R]]), cel(2, [[B]])
    assert pixel_of(*chunks) == B
    assert pixel_of(*chunks, flags=3) == (0, 0, 255, 128)


@pytest.mark.parametrize(("lower", "upper", "top"), [(0, 0, B), (1, 0, R), (0, -1, R), (1, 1, B)])
def test_a_cel_may_move_among_the_layers(lower, upper, top):
    assert pixel_of(layer(), layer(), cel(0, [[R]], z=lower), cel(1, [[B]], z=upper)) == top


@pytest.mark.parametrize(
    ("mode", "levels"),
    [(1, (40, 41)), (2, (215, 214)), (3, (80, 173)), (4, (51, 51)), (5, (204, 204)),
     (6, (255, 255)), (7, (0, 0)), (8, (173, 82)), (9, (89, 180)), (10, (153, 153)),
     (11, (173, 173)), (16, (255, 255)), (17, (0, 153)), (18, (64, 255))],
)  # fmt: skip
def test_blend_modes(mode, levels):
    """A fifth under four fifths, and the reverse, as the W3C's formulas give them."""
    over = cel(1, [[(204, 51, 0, 255), (204, 51, 0, 255)]])
    chunks = [layer(), layer(mode=mode), cel(0, [[(51, 204, 0, 255)]]), over]
    ((blended, alone),) = rows_of(file_of((2, 1), chunks))
    assert blended[:2] == pytest.approx(levels, abs=2)
    assert alone == (204, 51, 0, 255)


def test_another_blend_mode_is_refused_by_its_layers_name_unless_that_is_hidden():
    with pytest.raises(PrinterError, match=r'layer "Tönung".*blend mode.*Normal') as caught:
        pixel_of(layer("Tönung", mode=12), cel(0, [[R]]))
    assert not isinstance(caught.value, Unreadable)
    assert pixel_of(layer(), layer(flags=HIDDEN, mode=12), cel(0, [[R]]), cel(1, [[B]])) == R


@pytest.mark.parametrize(
    ("code", "rows"),
    [
        (1, [[R, G], [B, CLEAR]]),
        (1 | FLIP_X, [[G, R], [CLEAR, B]]),
        (1 | FLIP_Y, [[B, CLEAR], [R, G]]),
        (1 | TURN, [[R, B], [G, CLEAR]]),
        (1 | TURN | FLIP_X, [[B, R], [CLEAR, G]]),
        (0xFFFFFFFF, [[CLEAR] * 2] * 2),
    ],
)
def test_tiles_are_placed_and_flipped(code, rows):
    tiles = tileset([[CLEAR] * 2] * 2, [[R, G], [B, CLEAR]])
    data = file_of((5, 4), [tiles, layer(kind=2), tilemap(0, [[0, 0], [0, code]], x=1)])
    assert rows_of(data) == [[CLEAR] * 5] * 2 + [[CLEAR] * 3 + row for row in rows]


def test_tiles_in_another_file_are_refused():
    with pytest.raises(PrinterError, match='"map" has its tiles in another file'):
        pixel_of(tileset([[R]], flags=1), layer("map", kind=2), tilemap(0, [[0]]))


FILM = file_of(
    (4, 2),
    [palette(CLEAR, R, G), tileset([[0, 0]], [[1, 2]]), group(), layer(depth=1, mode=2),
     layer(kind=2), cel(1, [[1]]), tilemap(2, [[1, 1 | FLIP_X]], y=1), chunk(0x2020, bytes(4))],
    [link(1, 0, x=1)],
    [palette(B, first=1), link(1, 1, x=2)],
    bits=8,
    flags=3,
)  # fmt: skip


def test_frames_have_their_links_palettes_and_delays_in_any_order():
    decoder = Decoder(FILM)
    assert [decoder.frame(number).milliseconds for number in (3, 1, 2)] == [40, 100, 250]
    assert rows_of(FILM) == [[R, CLEAR, CLEAR, CLEAR], [R, G, G, R]]
    assert rows_of(FILM, 2)[0] == [CLEAR, R, CLEAR, CLEAR]
    assert rows_of(FILM, 3)[0] == [CLEAR, CLEAR, B, CLEAR]
    assert [frame.milliseconds for frame in read(FILM, animate=True).frames] == [100, 250, 40]


def test_a_file_that_is_cut_off_anywhere_or_not_yet_filled_in_is_unreadable():
    unfinished = FILM[:128] + bytes(16) + FILM[144:]
    for data in (unfinished, *(FILM[:size] for size in range(len(FILM)))):
        with pytest.raises(Unreadable):
            Decoder(data)


def claimed(side):
    return any_cel(0, 2, pack("<2H", side, side))


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: file_of((5000, 5000), []), "canvas"),
        (lambda: file_of((1, 1), [layer(), claimed(5000)]), "a cel"),
        (lambda: file_of((1, 1), [layer(), claimed(4000)], *[[link(0, 0)]] * 20), "all its layers"),
        (lambda: file_of((1, 1), [tileset([[R] * 99] * 99), layer(kind=2),
                                  tilemap(0, [[0] * 99] * 99)]), "a cel"),
        (lambda: file_of((1, 1), [chunk(0, b"")] * 100_001), "chunks"),
        (lambda: file_of((1, 1), [group(depth=depth) for depth in range(20)]), "groups"),
        (lambda: FILM + bytes(64 * 10**6), "bytes"),
    ],
)  # fmt: skip
def test_a_file_past_a_limit_is_refused_before_anything_is_unpacked(make, limit):
    with pytest.raises(PrinterError, match=f"past the limit of .*{limit}; export"):
        Decoder(make())


@settings(max_examples=250)
@given(st.lists(st.tuples(st.integers(6, len(FILM) - 1), st.integers(0, 255)), max_size=4))
def test_a_damaged_file_gives_frames_or_a_clear_error(damage):
    data = bytearray(FILM)
    for place, value in damage:
        data[place] = value
    try:
        decoder = Decoder(bytes(data))
        assert decoder.frame(decoder.frame_count).image.mode == "RGBA"
    except PrinterError as error:
        assert error.remedy
