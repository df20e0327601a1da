"""Where each of a tab's pictures is kept. All that follows from them is the collections' to derive."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256

from msgspec import Struct

from score2048 import BoardError, Collection, Reading
from score2048._web.records import Json, id_of, reading_from


class Tab(Struct):
    """What a browser's tab holds. `order` has the ids of the pictures that it has added, wherever they are kept."""

    observations: list[Json] = []
    decisions: list[Json] = []
    boardless: list[Json] = []
    order: list[str] = []


class FromTab(Struct):
    """The JSON of a request such as CardRequest, which goes to /page/card. `answer(pictures)` gives the response."""

    tab: Tab


class Pictures:
    """`saved` is the collection's file, if any. What does not belong there is in `own`, which goes back to the tab.

    A picture with no board is in neither, since a file must not learn its name.
    """

    def __init__(self, tab: Tab, saved: Collection | None, four_chance: float, *, read_only: bool = False) -> None:
        held = json.dumps({"observations": tab.observations, "decisions": tab.decisions})
        self.saved, self.own = saved, (_last_opened if read_only else _opened)(held, four_chance)
        self.collections = [self.own] if saved is None else [saved, self.own]
        self._boardless = {id_of(reading): reading for reading in map(reading_from, tab.boardless)}
        self._order = {id_: place for place, id_ in enumerate(tab.order)}

    def held(self) -> Json:
        """What the tab is to hold from now on."""
        return self.own.to_dict() | {"boardless": [reading.to_dict() for reading in self._boardless.values()]}

    def listed(self) -> list[Reading]:
        """What was in the file already, and then what this tab has added."""
        own = (each for each in self.own if self.saved is None or self.saved.get(each.sha256) is None)
        boardless = (each for id_, each in self._boardless.items() if self.home_of(id_) is None)
        return sorted([*(self.saved or ()), *own, *boardless], key=lambda each: self._order.get(id_of(each), -1))

    def home_of(self, id_: str) -> Collection | None:
        """The collection that has a board for this picture."""
        return next((each for each in self.collections if each.get(id_)), None)

    def get(self, id_: str) -> Reading | None:
        home = self.home_of(id_)
        return self._boardless.get(id_) if home is None else home.get(id_)

    def add(self, reading: Reading) -> str:
        """Returns its id. Only the reading of a picture's file is saved."""
        if reading.cells:
            is_of_a_file = reading.sha256 and reading.path is not None
            return id_of((self.collections[0] if is_of_a_file else self.own).merge(reading))
        if reading.status == "no_board" and not reading.sha256:  # it needs one if a board is typed for it
            reading = replace(reading, sha256=sha256(ascii(reading.path).encode()).hexdigest())
        self._boardless[id_of(reading)] = reading
        return id_of(reading)

    def home_for_a_board(self, id_: str) -> Collection:
        """As `home_of`, but a picture with no board enters a collection, as the user is about to supply one."""
        if home := self.home_of(id_):
            return home
        if id_ not in self._boardless:
            raise BoardError("that picture is no longer here")
        self.collections[0].keep(self._boardless[id_])
        return self.collections[0]


def _opened(held: str, four_chance: float) -> Collection:
    return Collection.from_dict(json.loads(held), four_chance=four_chance)


_last_opened = lru_cache(1)(_opened)  # or each card of a long list would group all its pictures again
