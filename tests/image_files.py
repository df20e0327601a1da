"""Small pictures, and the bytes of the files that people save them as."""

import struct
import zlib
from functools import cache
from io import BytesIO

import numpy as np
import pillow_heif
from PIL import Image, ImageCms

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
BLOCK_COLOURS = [(238, 228, 218), (246, 94, 59), (237, 194, 46), (60, 58, 50), (40, 90, 200), (30, 160, 90)]


def blocks():
    """96×64, in six blocks of colour, so that every turn and mirror image differs."""
    return Image.fromarray(np.array(BLOCK_COLOURS, np.uint8).reshape(2, 3, 3).repeat(32, 0).repeat(32, 1))


def block_error(pixels):
    """How far the middles of the blocks are from their colours."""
    assert pixels.shape == (64, 96, 3)
    return np.abs(pixels[16::32, 16::32].reshape(-1, 3) - np.array(BLOCK_COLOURS)).max()


def saved(image, kind, **options):
    file = BytesIO()
    if kind == "HEIF":
        pillow_heif.from_pillow(image).save(file, enc_params={"preset": "ultrafast"}, **options)
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def _second_frame():
    return {"save_all": True, "append_images": [Image.new("RGB", blocks().size)]}


FORMS = {
    "png": lambda: saved(blocks(), "PNG"),
    "png-palette": lambda: saved(blocks().quantize(8), "PNG", bits=8),
    "png-4-bit": lambda: saved(blocks().quantize(8), "PNG", bits=4),
    "png-alpha": lambda: saved(blocks().convert("RGBA"), "PNG"),
    "png-16-bit": lambda: png_of(np.asarray(blocks()).astype(np.uint16) * 257),
    "png-animated": lambda: saved(blocks(), "PNG", **_second_frame()),
    "jpeg": lambda: saved(blocks(), "JPEG", quality=70),
    "jpeg-progressive": lambda: saved(blocks(), "JPEG", progressive=True),
    "jpeg-cmyk": lambda: saved(blocks().convert("CMYK"), "JPEG"),
    "jpeg-mpo": lambda: saved(blocks(), "MPO", **_second_frame()),
    "heic": lambda: saved(blocks(), "HEIF", quality=80),
    "avif": lambda: saved(blocks(), "AVIF", speed=10),
    "webp": lambda: saved(blocks(), "WEBP"),
    "webp-animated": lambda: saved(blocks(), "WEBP", lossless=True, **_second_frame()),
    "gif": lambda: saved(blocks(), "GIF", **_second_frame()),
    "bmp": lambda: saved(blocks(), "BMP"),
    "tiff": lambda: saved(blocks(), "TIFF"),
    "tiff-lzw": lambda: saved(blocks(), "TIFF", compression="tiff_lzw"),
    "tiff-big": lambda: saved(blocks(), "TIFF", big_tiff=True),
}


@cache
def form(name):
    return FORMS[name]()


def png_chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png_file(width, height, lines, *, depth=8, after=b""):
    """An RGB PNG. `after` is a chunk to put after the pixels."""
    header = png_chunk(b"IHDR", struct.pack(">IIBBxxx", width, height, depth, 2))
    return PNG_SIGNATURE + header + png_chunk(b"IDAT", zlib.compress(lines)) + after + png_chunk(b"IEND", b"")


def png_of(samples, **options):
    """An RGB array of 8 or 16 bits as a PNG. Pillow writes neither 16-bit colour nor chunks after the pixels."""
    height, width, _ = samples.shape
    lines = b"".join(b"\0" + row.tobytes() for row in samples.astype(samples.dtype.newbyteorder(">")))
    return png_file(width, height, lines, depth=8 * samples.itemsize, **options)


def srgb_profile():
    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def display_p3_profile():
    """sRGB's profile with the primaries of Display P3, whose tone curve is the same."""
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.292, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    profile = bytearray(srgb_profile())
    for tag, xyz in primaries.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(value * 65536) for value in xyz))
    return bytes(profile)
