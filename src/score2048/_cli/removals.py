"""`--remove` and `--restore`, which take a game by the name of any of its pictures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from score2048._cli.console import tell
from score2048._cli.options import refusal
from score2048._views.text import counted, printable

if TYPE_CHECKING:
    from score2048 import Collection, Reading


def remove_and_restore(collection: Collection, remove: Sequence[str], restore: Sequence[str]) -> None:
    """Every name is checked before anything is changed."""
    changes = [
        *(("Removed", collection.remove, _named(name, collection, "--remove")) for name in remove),
        *(("Restored", collection.restore, _named(name, collection, "--restore")) for name in restore),
    ]
    for verb, change, picture in changes:
        changed, name = change(str(picture.sha256)), printable(picture.path or str(picture.sha256))
        if changed:
            tell(f"{verb} the game of {name} ({counted(len(changed), 'picture')})")
        else:
            tell(f"The game of {name} is {'already' if verb == 'Removed' else 'not'} removed")


def _named(name: str, collection: Collection, option: str) -> Reading:
    found = collection.find(name)
    if not found:
        raise refusal(f"the collection has no picture {name}", option)
    if len(found) > 1:
        raise refusal(f"several pictures are called {name}: give the whole path, or the sha256", option)
    return found[0]
