"""Read a file's bytes, or say in a line why not."""

from __future__ import annotations

import os
from pathlib import Path

from score2048._errors import ImageError
from score2048._vision.load.limits import check_length


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        check_length(Path(path).stat().st_size)
        return Path(path).read_bytes()
    except FileNotFoundError:
        raise ImageError("no such file") from None
    except OSError as error:
        raise ImageError(f"cannot read the file: {error.strerror}") from error
