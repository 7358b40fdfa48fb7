"""Pictures as they are saved and as a screen gets them."""

from io import BytesIO
from struct import pack
from zlib import crc32

import pytest
from PIL import Image

from gmkit import GmkitError
from gmkit.campaign.pictures import redrawn


def drawn(mode="RGB", size=(4, 2), colour=0, kind="PNG"):
    Image.new(mode, size, colour).save(data := BytesIO(), kind)
    return data.getvalue()


def opened(data):
    return Image.open(BytesIO(data))


def claiming(width, height):
    """A PNG whose header gives a size for which it has no pixels."""
    small = drawn("1")
    header = b"IHDR" + pack(">II", width, height) + small[24:29]
    return small[:12] + header + pack(">I", crc32(header)) + small[33:45]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_keeps_its_format_and_its_shape(kind):
    data, said = redrawn(drawn(size=(64, 32), kind=kind), "map", 16)
    assert (said, opened(data).format, opened(data).size) == (kind, kind, (16, 8))


@pytest.mark.parametrize(
    ("mode", "colour", "pixel"),
    [("RGBA", (9, 8, 7, 6), (9, 8, 7, 6)), ("RGB", (9, 8, 7), (9, 8, 7)), ("I;16", 200 * 256, (200, 200, 200))],
)
def test_transparency_and_deep_greys_survive(mode, colour, pixel):
    assert opened(redrawn(drawn(mode, colour=colour), "map", 16)[0]).getpixel((0, 0)) == pixel


@pytest.mark.parametrize(
    ("size", "message"),
    [
        ((10_000, 8_000), "not a whole PNG"),
        ((80_000_001, 1), "of 80 megapixels"),
        ((9_000, 9_000), "of 80 megapixels"),
        ((20_000, 20_000), "of 80 megapixels"),
    ],
)
def test_a_picture_can_have_eighty_megapixels(size, message):
    with pytest.raises(GmkitError, match=message):
        redrawn(claiming(*size), "map", 16)


def test_an_upload_can_have_fifty_megabytes(campaign):
    for size, fault in [(50_000_000, "is not a whole PNG"), (50_000_001, "is larger than the limit of 50 MB")]:
        with pytest.raises(GmkitError, match=f"^{'m' * 80} {fault}"):
            campaign.pictures.add("m" * 90, bytes(size))


def test_an_upload_is_shrunk_and_a_screen_gets_it_smaller_still(campaign):
    file = campaign.pictures.add(f"{'m' * 75}.png", drawn(size=(3001, 3)))
    assert file == f"{'m' * 70}.png"
    assert opened((campaign.folder / "pages" / file).read_bytes()).width == 3000
    shown = campaign.pictures.webp(file)
    assert (opened(shown).format, opened(shown).width) == ("WEBP", 2000) and campaign.pictures.webp(file) is shown
