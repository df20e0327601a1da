"""The bytes of a file, or a one-line reason why they cannot be read."""

from __future__ import annotations

import os
import stat
from pathlib import Path
from typing import IO, TypeAlias

from score2048._errors import ImageError
from score2048._media.limits import MAX_BYTES, check_length

File: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes]

_NO_WAIT = getattr(os, "O_NONBLOCK", 0)  # absent on Windows, where opening a pipe does not wait


def is_open_file(source: object) -> bool:
    return hasattr(source, "read")


def path_of(source: object) -> str | None:
    """What a record calls this source. An open file goes by the name that it was opened with."""
    name = getattr(source, "name", None) if is_open_file(source) else source
    return os.fsdecode(name) if isinstance(name, str | os.PathLike) else None


def contents(file: File) -> bytes:
    """An open file is read from its current position, and is left open. Raises ImageError."""
    if isinstance(file, str | os.PathLike):
        data = _read_path(os.fsdecode(file))
    elif isinstance(file, bytes | bytearray | memoryview):
        data = bytes(file)
    elif is_open_file(file):
        data = _read_open_file(file)
    else:
        raise ImageError(f"expected a path, bytes, a file, a PIL image or an RGB array, not {type(file).__name__}")
    check_length(len(data))
    return data


def reason_for(error: OSError) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "no such file"
    return f"cannot open the file: {(error.strerror or str(error)).lower()}"


def _read_path(path: str) -> bytes:
    try:
        status = os.stat(path)  # noqa: PTH116 (pathlib takes an empty path for the current folder)
        if stat.S_ISREG(status.st_mode):
            check_length(status.st_size)
            return Path(path).read_bytes()
        if stat.S_ISFIFO(status.st_mode):
            return _read_pipe(path)
    except OSError as error:
        raise ImageError(reason_for(error)) from error
    except ValueError as error:  # the name holds a NUL or a lone surrogate
        raise ImageError("not a valid file name") from error
    raise ImageError("a folder, not a picture" if stat.S_ISDIR(status.st_mode) else "a device or socket, not a picture")


def _read_pipe(path: str) -> bytes:
    """Reads a shell's `<(command)`, yet does not wait for ever on a pipe that has no writer."""
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _NO_WAIT)) as pipe:
        if _NO_WAIT:
            os.set_blocking(pipe.fileno(), True)
        data = _read_open_file(pipe)
    if not data:
        raise ImageError("nothing was written to the pipe")
    return data


def _read_open_file(file: IO[bytes]) -> bytes:
    data = bytearray()
    try:
        if isinstance(file.read(0), str):
            raise ImageError('the file is open as text; open it with the mode "rb"')
        while len(data) <= MAX_BYTES and (piece := file.read(1 << 20)):  # an unbuffered file may give less than asked
            data += piece
    except ValueError as error:
        raise ImageError("the file is closed, or is not open for reading") from error
    except Exception as error:  # a download or a member of an archive fails in its own ways
        raise ImageError(f"cannot read the file: {error}") from error
    return bytes(data)
