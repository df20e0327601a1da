"""PNG's container (https://www.w3.org/TR/png-3/#5DataRep): a signature, then chunks with a checksum each."""

from __future__ import annotations

import struct
from collections.abc import Iterator

import deflate

from score2048._errors import ImageError

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HEAD = struct.Struct(">I4s")  # the body's length and the chunk's type
_CHECKSUM = struct.Struct(">I")


def read_chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    """Each type and body up to the end marker. Pillow checks neither that marker nor the pixels' checksums."""
    position = len(_SIGNATURE)
    while position + _HEAD.size <= len(data):
        length, kind = _HEAD.unpack_from(data, position)
        if kind == b"IEND":
            return
        start = position + _HEAD.size
        position = start + length + _CHECKSUM.size
        if position > len(data):
            break
        body = memoryview(data)[start : start + length]
        if kind == b"IDAT" and _checksum(kind, body) != data[start + length : position]:
            raise ImageError("the PNG file is damaged: its pixels fail their checksum")
        yield kind, body
    raise ImageError("the PNG file is truncated")


def write_chunks(*chunks: tuple[bytes, bytes | bytearray]) -> bytes:
    pieces: list[bytes | bytearray] = [_SIGNATURE]
    for kind, body in (*chunks, (b"IEND", b"")):
        pieces += [_HEAD.pack(len(body), kind), body, _checksum(kind, body)]
    return b"".join(pieces)


def _checksum(kind: bytes, body: bytes | bytearray | memoryview) -> bytes:
    return _CHECKSUM.pack(deflate.crc32(body, deflate.crc32(kind)))
