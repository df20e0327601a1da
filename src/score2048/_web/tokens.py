"""The token that lets a phone in. With a collection it is kept, so that the page's address can be a bookmark."""

from __future__ import annotations

import os
import re
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

import click

from score2048 import Score2048Error

_BYTES = 16
_TOKEN = re.compile(rb"[\w-]{22}")


def new_token() -> str:
    return secrets.token_urlsafe(_BYTES)


def kept_token(collection: Path, *, renew: bool = False) -> str:
    """It is among the user's own settings, since a collection may be shared. Raises Score2048Error."""
    name = sha256(os.fsencode(collection.resolve())).hexdigest()[:16]
    path = Path(click.get_app_dir("score2048"), f"token-{name}")
    with suppress(OSError):
        is_private = os.name != "posix" or not path.stat().st_mode & 0o077
        if is_private and not renew and _TOKEN.fullmatch(kept := path.read_bytes().strip()):
            return kept.decode()
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:  # which only its owner can read
            draft.write(token := new_token())
        Path(draft.name).replace(path)
    except OSError as error:
        raise Score2048Error(f"cannot keep the page's token in {path.parent}: {error.strerror}") from error
    return token
