"""People type notes and decisions into a CSV of results, and the next run must not replace them."""

from zlib import crc32

CHECKSUM = "checksum"  # always the last column


def with_checksum(cells: str) -> str:
    """A line of CSV, given all its other cells."""
    return f"{cells},{crc32(cells.encode(errors='backslashreplace'))}\r\n"
