"""Open a path for reading, or say in a line why not."""

from __future__ import annotations

import os
import stat
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from score2048._errors import ImageError
from score2048._media.load.limits import MAX_BYTES

_NO_WAIT = getattr(os, "O_NONBLOCK", 0)  # absent on Windows, where opening a pipe does not wait


def open_file(path: str | os.PathLike[str]) -> BinaryIO:
    """A seekable stream of what is at `path`."""
    if not os.fspath(path):  # pathlib would take it for the current folder
        raise ImageError("no such file")
    try:
        return _open(Path(os.fsdecode(path)))
    except (FileNotFoundError, NotADirectoryError):
        raise ImageError("no such file") from None
    except OSError as error:
        raise ImageError(f"cannot open the file: {(error.strerror or str(error)).lower()}") from error
    except ValueError as error:  # a NUL or a lone surrogate
        raise ImageError("not a valid file name") from error


def _open(path: Path) -> BinaryIO:
    mode = path.stat().st_mode
    if stat.S_ISREG(mode):
        return path.open("rb")
    if stat.S_ISFIFO(mode):
        return BytesIO(_drain_pipe(path))
    raise ImageError("a folder, not a picture" if stat.S_ISDIR(mode) else "a device or socket, not a picture")


def _drain_pipe(path: Path) -> bytes:
    """Reads a shell's `<(command)`, yet does not wait for ever on a pipe that has no writer."""
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _NO_WAIT)) as pipe:
        if _NO_WAIT:
            os.set_blocking(pipe.fileno(), True)
        data = pipe.read(MAX_BYTES + 1)
    if not data:
        raise ImageError("nothing was written to the pipe")
    return data
