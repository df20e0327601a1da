"""`--remove` and `--restore`, which take a game by the name of any of its pictures."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING

from score2048._cli.console import tell
from score2048._cli.options import refusal
from score2048._collection.identity import digest_of
from score2048._media.finding import Input
from score2048._record.escaping import printable
from score2048._views.text import counted

if TYPE_CHECKING:
    from score2048 import Collection, Reading


def remove_and_restore(collection: Collection, remove: Sequence[str], restore: Sequence[str]) -> None:
    """Every name is checked before anything is changed."""
    pictures = [*collection, *collection.removed()]
    changes = [
        *(("Removed", collection.remove, _named(name, pictures, "--remove")) for name in remove),
        *(("Restored", collection.restore, _named(name, pictures, "--restore")) for name in restore),
    ]
    for verb, change, picture in changes:
        changed, name = change(str(picture.sha256)), printable(picture.path or str(picture.sha256))
        if changed:
            tell(f"{verb} the game of {name} ({counted(len(changed), 'picture')})")
        else:
            tell(f"The game of {name} is {'already' if verb == 'Removed' else 'not'} removed")


def _named(name: str, pictures: Sequence[Reading], option: str) -> Reading:
    """By its sha256, by its path or the end of it as listed, or else by the content of that file."""
    parts = PurePath(name).parts
    exact = [each for each in pictures if name == each.sha256 or PurePath(each.path or "").parts == parts]
    found = exact or [each for each in pictures if PurePath(each.path or "").parts[-len(parts) :] == parts]
    if len({each.sha256 for each in found}) != 1 and (digest := digest_of(Input(name))):
        found = [each for each in pictures if each.sha256 == digest]
    if not (found and parts):
        raise refusal(f"the collection has no picture {name}", option)
    if len({each.sha256 for each in found}) > 1:
        raise refusal(f"several pictures are called {name}: give the whole path, or the sha256", option)
    return found[0]
