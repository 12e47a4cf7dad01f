import pytest
from drawing import INKS, sprite_of
from imaging import bundled_image, image_of, load, scene
from PIL import Image, ImageDraw

from benchmarks.saved_images import checkerboard, padded, scaled
from tetrisprinter.system.errors import PrinterError

WHITE, TEAL = INKS["w"], (0, 128, 128)
RING = "kkkkkk kryyrk kykkyk kk..kk kk..kk kykkyk kkkkkk"


def on(color, drawing):
    return padded(image_of(sprite_of(drawing)), [2] * 4, color)


def test_an_outlined_gap_goes_with_a_colored_backdrop():
    assert load(on(TEAL, RING)).pixels == sprite_of(RING).pixels


@pytest.mark.parametrize("color", [WHITE, TEAL])
def test_a_sprite_that_is_cropped_tight_loses_its_backdrop(color):
    berry = bundled_image("strawberry")
    assert image_of(load(padded(berry, [0] * 4, color))) == berry


@pytest.mark.parametrize(
    "drawing",
    [
        "rrrrr rrwrr rwwwr rrwrr rrrrr",
        "wwbwwww wwbwwww bbbbbbb wwbwwww wwbwwww",
        "ccccccc ccyyycc ccyrycc ccccccc gcgcggg ggggggg",
    ],
    ids=["an emblem", "a cross", "a scene"],
)
def test_a_flag_or_a_scene_in_pixels_stays_whole(drawing):
    assert load(image_of(sprite_of(drawing))) == sprite_of(drawing)


def test_dark_pixels_on_white_get_a_white_well_and_keep_the_white_inside():
    code = "kkkkk.k kwwwk.. kwkwk.k kwwwk.. kkkkk.k"
    sprite = load(scaled(on(WHITE, code), 10))
    assert (sprite.pixels, sprite.background) == (sprite_of(code).pixels, (255, 255, 255))
    assert load(on(WHITE, RING)).background is None


@pytest.mark.parametrize(
    "drawing",
    [
        ".rrrrr. rrrrrrr rwrrrwr rrrrrrr rrrrrrr r.r.r.r",
        "kkkkkkk kwwwwwk kwkwkwk kwwwwwk kwwkwwk kwwwwwk kkkkkkk",
        "kkkkkkk kyyyyyk kykkkyk kykwkyk kykkkyk kyyyyyk kkkkkkk",
    ],
    ids=["eyes in one ink", "a line drawing", "an outlined eye"],
)
def test_a_characters_white_stays(drawing):
    assert load(on(WHITE, drawing)).pixels == sprite_of(drawing).pixels


def test_keep_removes_nothing_and_all_removes_the_color_everywhere():
    face = "rrrrr rwywr ryyyr rrrrr"
    image = padded(image_of(sprite_of(face)), [9] * 4, WHITE)
    assert image_of(load(scaled(image, 12), backdrop="keep")) == image.convert("RGBA")
    sprite = load(scaled(image, 12), backdrop="all")
    assert sprite.pixels == sprite_of(face.replace("w", ".")).pixels
    assert sprite.notes[-1] == "removed the white backdrop everywhere"


def test_all_takes_the_borders_color_from_a_tile_but_not_the_whole_picture():
    tile = image_of(sprite_of("bbbbb brgyb bgbrb bbbbb"))
    assert load(tile, backdrop="all").pixels == sprite_of("rgy g.r").pixels
    with pytest.raises(PrinterError, match="leave out --backdrop all"):
        load(Image.new("RGB", (5, 5), TEAL), backdrop="all")


def test_a_checkerboard_shows_through_a_gap_but_not_through_white_eyes():
    drawing = "kkkkkkkk kywyywyk kyyyyyyk ky....yk ky....yk kkkkkkkk"
    art = scaled(image_of(sprite_of(drawing)), 8)
    page = checkerboard((112, 96), 8, (252, 200))
    page.paste(art, (24, 24), art)
    assert load(page).pixels == sprite_of(drawing).pixels
    assert image_of(load(page, backdrop="keep")) == scaled(page, 1 / 8).convert("RGBA")


def test_a_checkerboard_with_nothing_on_it_is_the_picture():
    page = checkerboard((24, 24), 4, (200, 150))
    assert image_of(load(page)) == page.convert("RGBA")


def test_a_photo_loses_a_checkerboard_but_keeps_its_gradient():
    subject = Image.new("L", (300, 300))
    ImageDraw.Draw(subject).circle((150, 150), 100, 255)
    sky = Image.linear_gradient("L").resize((300, 300)).point(lambda v: 170 + v // 4).convert("RGB")
    for page, corner in ((checkerboard((300, 300), 10, (255, 204)), False), (sky, True)):
        sprite = load(Image.composite(scene(300, 300), page, subject))
        assert bool(sprite.pixels[0][0]) == corner


def test_a_subject_may_stand_on_the_border_of_a_gradient():
    frog = bundled_image("frog")
    page = Image.linear_gradient("L").point(lambda v: 150 + v // 3).convert("RGB")
    page.paste(scaled(frog, 6), (80, 160), scaled(frog, 6))
    assert image_of(load(page)).getchannel("A") == frog.getchannel("A")


def test_glass_is_no_shadow():
    image = padded(image_of(sprite_of("rr rr")), [3] * 4, INKS["c"]).convert("RGBA")
    image.putalpha(160)
    image.paste((*INKS["r"], 255), (3, 3, 5, 5))
    page = Image.new("RGBA", (12, 12))
    page.paste(image, (2, 2))
    assert load(page).width == 8


@pytest.mark.parametrize("side", [72, 400])
def test_an_icon_with_round_corners_keeps_its_own_color(side):
    icon = Image.new("RGB", (side, side), WHITE)
    ImageDraw.Draw(icon).rounded_rectangle((0, 0, side - 1, side - 1), side // 8, TEAL)
    ImageDraw.Draw(icon).circle((side / 2, side / 3), side / 10, INKS["y"])
    sprite = load(icon)
    assert (sprite.width, sprite.palette[0]) == (72 if side == 72 else 64, TEAL)
