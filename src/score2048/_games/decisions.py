"""What the user did. Decisions are only ever appended to the log, and undoing one is a decision too."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from msgspec import Struct, field

from score2048._record.corrections import Edits
from score2048._record.observation import Observation
from score2048._record.reading import Reading
from score2048._record.times import now


def new_id() -> str:
    return os.urandom(8).hex()


class _Logged(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    id: str = field(default_factory=new_id)
    at: str | None = field(default_factory=now)

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class _AboutPictures(_Logged, frozen=True, kw_only=True):
    """`pictures` are named by their sha256. An `imported` decision came with a record, and cannot be undone."""

    pictures: tuple[str, ...]
    imported: bool = False


class Correct(_AboutPictures, frozen=True):
    """Correct or confirm a picture, and so its copies."""

    edits: Edits


class Reframe(_AboutPictures, frozen=True, tag="frame"):
    """Take what was seen in a region of the picture, in place of what was seen in the whole."""

    seen: Observation


class Remove(_AboutPictures, frozen=True):
    """It names all that the game had at the time, each by its `recordings.key_of`."""


class Restore(_AboutPictures, frozen=True):
    """It names the pictures as `Remove` does."""


class Separate(_AboutPictures, frozen=True):
    """No `label` takes a separation back. Copies that come later follow, unless it parts a picture from its copy."""

    label: str | None
    with_copies: bool = False


class Join(_AboutPictures, frozen=True):
    """It names all the pictures that the games had at the time."""

    label: str


class Undo(_Logged, frozen=True):
    of: str


class Redo(_Logged, frozen=True):
    of: str


Step: TypeAlias = Correct | Reframe | Remove | Restore | Separate | Join
Decision: TypeAlias = Step | Undo | Redo


class Log:
    """`done` and `undone` are the steps that undo and redo would go through, the next one last."""

    def __init__(self, decisions: Iterable[Decision]) -> None:
        self.steps: dict[str, Step] = {}
        self.done: dict[str, Step] = {}
        self.undone: dict[str, Step] = {}
        for decision in decisions:
            self.append(decision)

    def append(self, decision: Decision) -> None:
        if isinstance(decision, Undo):
            if step := self.done.pop(decision.of, None):
                self.undone[step.id] = step
        elif isinstance(decision, Redo):
            if step := self.steps.get(decision.of):
                self.done[step.id] = self.undone.pop(step.id, step)
        else:
            self.steps[decision.id] = decision
            if not decision.imported:
                self.done[decision.id] = decision
                self.undone.clear()

    def in_force(self) -> list[Step]:
        return [step for step in self.steps.values() if step.imported or step.id in self.done]

    def newer_in(self, record: Reading, present: Reading) -> Iterator[Step]:
        """The decisions in a record that are neither older than the picture's `present` ones, nor taken back here."""
        for new in decisions_in(record):
            if isinstance(new, Separate | Join):
                if not any(old.kind == new.kind and record.sha256 in old.pictures for old in self.steps.values()):
                    yield new
            elif record.region not in (None, present.region) or present.edited(record.edits) != present:
                is_newer = present.corrected_at is None or present.corrected_at < (new.at or "")
                if is_newer and not any(old.at == new.at and not old.imported for old in self.steps.values()):
                    yield new


def decisions_in(record: Reading) -> Iterator[Step]:
    """What the user must have decided, for a picture to have this record."""
    pictures, at = (str(record.sha256),), record.corrected_at
    if record.region and record.seen.cells:
        yield Reframe(record.seen, pictures=pictures, at=at, imported=True)
    if record.edits or at:
        yield Correct(record.edits, pictures=pictures, at=at, imported=True)
    if record.apart:
        yield Separate(record.apart, pictures=pictures, at=None, imported=True)
    if record.joined:
        yield Join(record.joined, pictures=pictures, at=None, imported=True)
