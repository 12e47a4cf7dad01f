"""Keeping and removing patches."""

import pytest
from drawing import INKS, sprite_of
from imaging import bundled_image, image_of, load, smooth
from PIL import Image

from benchmarks.saved_images import checkerboard, encoded, padded, scaled
from tetrisprinter.sprite import ImageOptions
from tetrisprinter.sprite.artwork import Artwork
from tetrisprinter.system.errors import PrinterError

WHITE = INKS["w"]
MUG = "rrrrrrrr. rwrwrrrrr rrrrrrwwr ryyyrrwwr rrrrrrrrr rrrrr...."
OPENED = MUG.replace("ww", "..")


def mug(factor=1):
    return scaled(padded(image_of(sprite_of(MUG)), [2] * 4, WHITE), factor)


def smooth_mug():
    with smooth(300, 200, WHITE) as (image, draw):
        draw.ellipse((600, 200, 1100, 600), WHITE, INKS["r"], width=90)
        draw.rounded_rectangle((100, 100, 700, 700), 60, INKS["r"])
        draw.circle((400, 300), 80, WHITE)
    return image


@pytest.mark.parametrize("factor", [1, 9])
def test_a_handle_opens_and_the_eyes_stay(factor):
    handle = 8 * factor, 4 * factor
    assert load(mug(factor), remove=[handle]).pixels == sprite_of(OPENED).pixels
    assert load(mug(factor), remove=[handle], keep=[handle]).pixels == sprite_of(MUG).pixels


def test_keep_brings_back_one_patch_of_what_the_backdrop_took():
    assert image_of(load(mug(), keep=[(0, 0)])) == mug().convert("RGBA")
    one_eye = OPENED.replace("rwrw", "rwr.")
    assert load(mug(), backdrop="all", keep=[(3, 3)]).pixels == sprite_of(one_eye).pixels


def test_marks_count_from_the_files_corner_and_a_cropped_one_does_nothing():
    sprite = load(mug(), crop=(7, 3, 4, 4), exact=True, remove=[(8, 4), (3, 3)])
    assert sprite.pixels == sprite_of("rrrr r..r r..r rrrr").pixels


def test_a_mark_outside_the_file_or_on_all_of_it_is_refused():
    with pytest.raises(PrinterError, match="13,0 is not within the 13×10 image"):
        load(mug(), keep=[(13, 0)])
    with pytest.raises(PrinterError, match="nothing is left"):
        load(Image.new("RGB", (4, 4)), remove=[(0, 0)])


def test_a_smooth_handle_opens_with_no_fringe():
    sprite = load(smooth_mug(), remove=[(220, 100)])
    handle = sprite.pixels[sprite.height // 2][40:]
    assert None in handle and max(color[2] for color in handle if color) < 100
    assert WHITE in sprite.palette


def pictures():
    frog = bundled_image("frog")
    board, art = checkerboard((200, 200), 10, (255, 204)), scaled(frog, 8)
    board.paste(art, (40, 40), art)
    sheet = Image.new("RGBA", (100, 20))
    for x in range(2, 100, 20):
        sheet.paste(frog, (x, 2))
    return {
        "a screenshot": (encoded(padded(scaled(frog, 9.4), [70] * 4, WHITE), "JPEG"), {}, (8, 9)),
        "a checkerboard": (encoded(board), {}, (8, 9)),
        "a drawing": (encoded(smooth_mug(), "JPEG"), {}, (50, 19)),
        "a sheet": (encoded(sheet), {"frame": 3}, (8, 9)),
        "a film": (encoded(sheet), {"animate": True}, (48, 11)),
    }


@pytest.mark.parametrize("name", pictures())
def test_a_click_removes_the_patch_and_another_brings_it_back(name):
    data, given, (column, row) = pictures()[name]
    artwork, options = Artwork(data), ImageOptions(**given)
    assert artwork.sprite(options).pixels[row][column]
    clicked = artwork.toggled(options, column, row)
    assert artwork.sprite(clicked).pixels[row][column] is None
    assert artwork.toggled(clicked, column, row) == options


def test_a_click_on_an_empty_square_keeps_it_unless_the_file_has_nothing_there():
    artwork, options = Artwork(encoded(mug(9))), ImageOptions(backdrop="all")
    assert artwork.sprite(artwork.toggled(options, 6, 2)).pixels[3][7] == WHITE
    assert Artwork(encoded(image_of(sprite_of(OPENED)))).toggled(options, 6, 2) == options
