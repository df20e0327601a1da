"""Every kind of source and file gives the same upright, opaque RGB picture."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from io import BytesIO

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms, ImageDraw, ImageOps, PngImagePlugin

from score2048._media.load import load
from tests.image_files import (
    FORMS,
    block_error,
    blocks,
    display_p3_profile,
    form,
    png_chunk,
    png_of,
    saved,
    srgb_profile,
)

LOSSY = 6


@pytest.mark.parametrize("name", FORMS)
def test_every_form_is_read_whatever_its_extension(name, tmp_path):
    path = tmp_path / "снимок 1.txt"
    path.write_bytes(form(name))
    pixels = load(path).pixels
    assert block_error(pixels) <= LOSSY
    assert pixels.dtype == np.uint8
    assert pixels.flags.c_contiguous


@pytest.mark.parametrize("name", ["png", "jpeg", "webp", "gif"])
def test_data_after_the_end_is_ignored(name):
    assert block_error(load(form(name) + b"\0\0SEFH a phone's own trailer SEFT").pixels) <= LOSSY


@pytest.mark.parametrize("brand", ["heic", "avif"])
def test_the_generic_brand_of_heif_is_told_apart(brand):
    assert block_error(load(form(brand)[:8] + b"mif1" + form(brand)[12:]).pixels) <= LOSSY


@pytest.mark.parametrize("wrap", [bytes, bytearray, memoryview, BytesIO, lambda data: Image.open(BytesIO(data))])
def test_sources_in_memory(wrap):
    assert block_error(load(wrap(form("png"))).pixels) == 0


def test_an_array_that_is_a_view_becomes_contiguous():
    bgr = np.asarray(blocks())[:, :, ::-1].copy()
    pixels = load(bgr[:, :, ::-1]).pixels
    assert block_error(pixels) == 0
    assert pixels.flags.c_contiguous


@pytest.mark.parametrize("mode", Image.MODES)
def test_pil_images_of_every_mode(mode):
    if mode.startswith("I;16"):
        light = Image.new(mode, (4, 4), 0xFFFF)
    else:
        light = Image.new("RGB", (4, 4), "white")
        for step in {"La": ["LA"], "RGBa": ["RGBA"], "PA": ["P"]}.get(mode, []):
            light = light.convert(step)
        light = light.convert(mode)
    assert load(light).pixels.shape == (4, 4, 3)
    assert load(light).pixels.min() >= 250


@pytest.mark.parametrize(("dtype", "white"), [("u1", 255), ("u2", 65535), ("i4", 65535), ("f4", 1), ("f4", 255)])
def test_deep_greys_are_scaled_not_clipped(dtype, white):
    grey = Image.fromarray((np.array([[0, 0.2, 0.8]]) * white).astype(dtype))
    for source in (grey, saved(grey, "TIFF")):
        assert load(source).pixels[0].tolist() == [[0] * 3, [51] * 3, [204] * 3]


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
def test_orientation_is_applied_once(kind, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    tagged = blocks()
    tagged.getexif()[ExifTags.Base.Orientation] = orientation
    expected = np.asarray(ImageOps.exif_transpose(tagged), int)
    pixels = load(saved(blocks(), kind, exif=exif.tobytes())).pixels
    assert pixels.shape == expected.shape
    assert np.abs(pixels - expected)[16::32, 16::32].max() <= LOSSY


def test_a_pil_image_is_turned_upright_but_not_changed():
    image = blocks().rotate(90, expand=True).convert("RGBA")
    image.getexif()[ExifTags.Base.Orientation] = 6
    before = image.tobytes()
    assert block_error(load(image).pixels) == 0
    assert image.tobytes() == before
    assert image.getexif()[ExifTags.Base.Orientation] == 6


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "HEIF"])
def test_display_p3_is_converted_on_request(kind):
    wide = ImageCms.profileToProfile(blocks(), BytesIO(srgb_profile()), BytesIO(display_p3_profile()))
    picture = load(saved(wide, kind, icc_profile=display_p3_profile(), quality=95))
    assert block_error(picture.pixels) > 15
    assert block_error(picture.to_srgb(picture.pixels)) <= LOSSY
    assert np.array_equal(picture.to_srgb(picture.pixels[5:40, 9:70]), picture.to_srgb(picture.pixels)[5:40, 9:70])


@pytest.mark.parametrize("profile", [None, srgb_profile(), srgb_profile()[:100], b"junk"], ids=range(4))
def test_no_profile_srgb_or_a_damaged_one_costs_no_conversion(profile):
    picture = load(saved(blocks(), "PNG", icc_profile=profile))
    assert picture.to_srgb(picture.pixels) is picture.pixels


@pytest.mark.parametrize("inks", [["black"], ["white"], ["#f9f6f2"], ["gray"], ["black", "white"]], ids="+".join)
@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGBA"), ("PNG", "LA"), ("PNG", "P"), ("GIF", "RGBA")])
def test_text_on_a_transparent_page_stays_legible(kind, mode, inks):
    page = Image.new("RGBA", (60, 20))
    for index, ink in enumerate(inks):
        ImageDraw.Draw(page).rectangle((10 + 20 * index, 4, 12 + 20 * index, 15), ink)
    pixels = load(saved(page.convert(mode), kind)).pixels.astype(int)
    for index in range(len(inks)):
        assert np.abs(pixels[10, 11 + 20 * index] - pixels[0, 0]).max() > 100


def test_translucent_pixels_are_blended_onto_white():
    veil = Image.new("RGBA", (4, 4), (200, 100, 0, 102))
    assert load(veil).pixels[0, 0].tolist() == [233, 193, 153]


def test_an_alpha_channel_left_at_zero_is_ignored():
    image = blocks()
    image.putalpha(0)
    assert block_error(load(saved(image, "PNG")).pixels) == 0


def test_threads_get_their_own_pictures():
    files = [form(name) for name in FORMS]
    alone = [load(file).pixels for file in files]
    with ThreadPoolExecutor(8) as pool:
        assert all(map(np.array_equal, (picture.pixels for picture in pool.map(load, files * 3)), alone * 3))


def test_an_open_file_is_read_and_left_open(tmp_path):
    (tmp_path / "a.png").write_bytes(form("png"))
    with (tmp_path / "a.png").open("rb") as file:
        picture = load(file)
        assert not file.closed
    assert block_error(picture.pixels) == 0
    assert picture.sha256 == sha256(form("png")).hexdigest()


@pytest.mark.parametrize("name", ["png", "png-alpha", "png-16-bit"])
def test_the_usual_png_is_not_decoded_by_pillow(name, monkeypatch):
    file = form(name)
    monkeypatch.setattr(PngImagePlugin.PngImageFile, "load", lambda _: pytest.fail("Pillow decoded it"))
    assert block_error(load(file).pixels) == 0


def test_a_png_with_megabytes_of_metadata():
    metadata = PngImagePlugin.PngInfo()
    metadata.add_itxt("XML:com.adobe.xmp", "x" * 3_000_000, zip=True)
    assert block_error(load(saved(blocks(), "PNG", pnginfo=metadata)).pixels) == 0


def test_orientation_stored_after_the_pixels_of_a_png():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 3
    chunk = png_chunk(b"eXIf", exif.tobytes().removeprefix(b"Exif\0\0"))
    assert block_error(load(png_of(np.asarray(blocks().rotate(180)), after=chunk)).pixels) == 0


@pytest.mark.parametrize(
    ("size", "reduction"), [((4032, 3024), 4), ((8064, 6048), 8), ((1440, 3200), 1), ((2732, 2048), 1)]
)
def test_photos_are_decoded_smaller_and_screenshots_are_not(size, reduction):
    file = saved(Image.new("L", size), "JPEG")
    picture = load(file)
    assert (picture.reduction, picture.pixels.shape[1]) == (reduction, size[0] // reduction)
    assert load(file, max_reduction=1).pixels.shape[1] == size[0]


def test_heif_is_imported_only_for_heif():
    script = """
import sys
from score2048._media.load import load
for file in sys.argv[1:]:
    load(bytes.fromhex(file))
    print("pillow_heif" in sys.modules)
"""
    files = [form(name).hex() for name in ("png", "avif", "heic")]
    result = subprocess.run([sys.executable, "-c", script, *files], capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["False", "False", "True"]
