"""How each picture format begins. Apart from the loader, so that searching a folder imports no decoder."""

import re

SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "AVIF": rb"....ftyp(....)*avi[fs]",  # before HEIC, because both may lead with the generic brand mif1
    "HEIC": rb"....ftyp(he[iv][cxms]|m[is]f1)",
    "WebP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{13}\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
}
SIGNATURE_LENGTH = 48


def format_of(start: bytes) -> str | None:
    """The name of the format of a file that starts with these SIGNATURE_LENGTH bytes."""
    return next((name for name, signature in SIGNATURES.items() if re.match(signature, start, re.DOTALL)), None)
