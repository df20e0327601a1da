"""Find a table's header, and choose the columns of names, pictures and claims by their headers and their cells."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise, zip_longest
from typing import Literal, NamedTuple, TypeAlias

from score2048._contest.addresses import ADDRESS, without_addresses
from score2048._contest.references import is_link, names_file, references_in
from score2048._contest.tables import SheetRow
from score2048._errors import SheetError

Content: TypeAlias = Literal["file", "address", "mark", "number", "text"]
Named: TypeAlias = Mapping[str, Sequence[str]]  # the headers that the user gave, for each role

_WORDS = {
    "picture": {"picture", "screenshot", "file", "filename", "image", "photo", "attachment", "upload", "recording"},
    "score": {"score", "claim", "claimed", "points", "highscore"},
    "name": {"name", "player", "nickname", "username", "entrant", "participant", "author", "surname"},
}
_ANY_WORD = set().union(*_WORDS.values())
_EXPECTED: dict[str, Content] = {"picture": "file", "score": "number", "name": "text"}
_FIRST_NAME = re.compile(r"\b(first|given|fore) ?name\b|\bfirst\W*$")
_LAST_NAME = re.compile(r"\b(last|family|sur) ?name\b|\blast\W*$")
_SOMEONE_ELSE = re.compile(r"\b(team|captain|coach|manager|parent|guardian|teacher|friend|referr)")
_CONSENT = re.compile(r"^(may|can|do|i) ")  # such as "I confirm that this score is mine"
_NOT_A_NAME = re.compile(rf"{_SOMEONE_ELSE.pattern}|{_CONSENT.pattern}|\b(school|class|company|app|e?-?mail)\b|id$")
_ABOUT_A_QUESTION = re.compile(r"^(points|feedback) - |\[(score|feedback)\]$")  # a quiz adds these for each question
# In either row of a header. Entrants answer a question such as "Decision of the judges is final" themselves.
_DECISION = re.compile(r"(^| - )decisions?\W*($|- |\()")
_SERVICES = {  # a header that tells the service, and the headers with which its exports begin
    "timestamp": {"timestamp", "username", "email address", "score", "total score"},  # Google Forms
    "completion time": {"id", "start time", "completion time", "email", "name", "total points", "quiz feedback"},
}
_ROWS_SEARCHED = 50  # for the header
_ROWS_SAMPLED = 1000
_HEADERS_LISTED = 20


@dataclass(frozen=True, slots=True)
class Column:
    """`label` is the header in plain lower case. `content` is what most of the cells hold, if any is filled."""

    place: int
    header: str
    label: str
    content: Content | None
    is_services: bool


@dataclass(frozen=True, slots=True)
class Header:
    """`merit` counts the roles that the headers name, and then the headers. `has_files` is about the rows below."""

    cells: list[str]
    merit: tuple[int, int]
    has_files: bool
    rows: Iterator[SheetRow]


class ChosenColumns(NamedTuple):
    """`roles` has the columns that are used: those of "name" are to be joined, and those of "person" tried in turn.

    `aliases` are all the columns that may hold an uploader's name. In a chat, not every row is an entry.
    """

    roles: dict[str, list[Column]]
    aliases: list[Column]
    is_chat: bool


def header_of(rows: Iterator[SheetRow], named: Named) -> Header:
    """The row above the entries that names the most roles, joined with the other half of a header of two rows."""
    top = list(islice(rows, _ROWS_SEARCHED))
    found, merit = 0, (0, 0)
    for index, row in enumerate(top):
        if merit[0] > 1 and _has_file(row):
            break
        if _merit(row.cells, named) > merit:
            found, merit = index, _merit(row.cells, named)
    above, cells, below = ([[], *(row.cells for row in top), [], []])[found : found + 3]
    if _is_second_row(cells, below):
        cells, found = _joined(cells, below), found + 1
    elif _is_second_row(above, cells) and sum(map(bool, above)) > 1:
        cells = [own or upper for upper, own in zip_longest(above, cells, fillvalue="")]
    entries = top[found + 1 :]
    return Header(cells, max(merit, _merit(cells, named)), any(map(_has_file, entries)), chain(entries, rows))


def choose_columns(headers: list[str], rows: list[SheetRow], named: Named) -> ChosenColumns:
    columns = list(_columns(headers, rows))
    chosen = {role: [each for header in named[role] for each in _called(header, columns)] for role in named}
    if not chosen["score"] and {"author", "content", "attachments"} <= {column.label for column in columns}:
        chosen["score"] = _called("content", columns)
    for role in _WORDS:
        taken = [column for each in _WORDS for column in chosen[each]]
        chosen[role] = chosen[role] or _best(role, [column for column in columns if column not in taken])
    if not chosen["picture"] and chosen["score"]:  # with neither, the headers are in another language
        chosen["picture"] = _only("picture", [column for column in columns if column.content == "file"])
    chosen["person"] = chosen["person"] or [column for column in columns if _tells_people_apart(column)]
    chosen["decision"] = _only("decision", [column for column in columns if _DECISION.search(column.label)])
    needed = ["picture"] if chosen["person"] else ["picture", "name"]
    if missing := [role for role in needed if not chosen[role]]:
        options = " and ".join(f"--{role}-column" for role in missing)
        raise SheetError(f"there is no {' or '.join(missing)} column: give {options}. {_listed(columns)}")
    aliases = [column for column in columns if "name" in _roles(column.header)]
    return ChosenColumns(chosen, aliases, is_chat=[column.label for column in chosen["score"]] == ["content"])


def _merit(cells: list[str], named: Named) -> tuple[int, int]:
    labels = set(map(_label, cells))
    roles = {role for cell in cells if _content(cell) not in ("file", "address") for role in _roles(cell)[:1]}
    roles |= {role for role, headers in named.items() if labels.intersection(map(_label, headers))}
    return len(roles), min(sum(map(bool, cells)), len(_WORDS))


def _has_file(row: SheetRow) -> bool:
    return any(_content(cell, row.links.get(place, "")) == "file" for place, cell in enumerate(row.cells))


def _is_second_row(upper: list[str], lower: list[str]) -> bool:
    """A merged cell has its text in its first column only, so the row below has words under a gap."""
    pairs = list(zip_longest(upper, lower))
    is_under_gap = any(left and own and not above for (_, left), (above, own) in pairwise(pairs))
    is_like_header = any(above and not own for above, own in pairs) or any(map(_roles, lower))
    return is_under_gap and is_like_header and all(_content(cell) == "text" for cell in lower if cell)


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    headers, group = [], ""
    for above, own in zip_longest(upper, lower, fillvalue=""):
        group = above or group
        headers.append(f"{group} - {own}" if own else above)
    return headers


def _columns(headers: list[str], rows: list[SheetRow]) -> Iterator[Column]:
    labels = list(map(_label, headers))
    leading = set().union(*(own for sign, own in _SERVICES.items() if sign in labels))
    for place, (header, label) in enumerate(zip(headers, labels, strict=True)):
        filled = (row for row in rows[:_ROWS_SAMPLED] if row.at(place).lower() not in ("", "anonymous"))
        contents = Counter(_content(row.at(place), row.links.get(place, "")) for row in filled)
        content = max(contents, key=contents.__getitem__, default=None)
        is_account = (labels[0], place, label) == ("id", 4, "name")  # Microsoft's, in most languages
        yield Column(place, header, label, content, label in leading or is_account)
        leading = leading - {label} if label in leading else set()


def _content(cell: str, hyperlink: str = "") -> Content:
    if ADDRESS.fullmatch(cell):
        return "address"
    references = references_in(cell, hyperlink)
    if references and all(is_link(each) or names_file(each) for each in references):
        return "file"
    if re.fullmatch(r"\d{1,3}(\.\d+)? ?/ ?\d{1,3}", cell):  # a quiz's "0 / 5"
        return "mark"
    return "number" if re.fullmatch(r"=.*|\d[\d\W]*\w{0,6}", cell) else "text"


def _best(role: str, columns: list[Column]) -> list[Column]:
    """The organiser's questions come before a service's own columns, and then cells of the right kind count most."""

    def merit(column: Column) -> tuple[int, bool, bool]:
        is_aside = role == "name" and (column.content == "address" or _NOT_A_NAME.search(column.label))
        standing = 0 if is_aside else 1 if column.is_services else 2
        return standing, column.content == _EXPECTED[role], _words(column.header) <= _ANY_WORD

    candidates = [column for column in columns if _may_be(role, column)]
    best = max(map(merit, candidates), default=None)
    if role == "name" and best != (2, True, True):
        own = [each for each in columns if not _NOT_A_NAME.search(each.label)]
        halves = [next((each for each in own if half.search(each.label)), None) for half in (_FIRST_NAME, _LAST_NAME)]
        if all(halves):
            return list(filter(None, halves))
    return _only(role, [column for column in candidates if merit(column) == best])


def _may_be(role: str, column: Column) -> bool:
    """A header with words of several roles, such as "Score in the screenshot", is settled by its cells."""
    roles = _roles(column.header)
    if role not in roles or _ABOUT_A_QUESTION.search(column.label) or (column.is_services and "total" in column.label):
        return False
    if column.content == _EXPECTED[role] or roles == ["name"]:
        return True
    if _CONSENT.search(column.label):
        return False
    return role == roles[0] and column.content in (("text", None) if roles[1:] else ("text", "number", None))


def _tells_people_apart(column: Column) -> bool:
    is_own_address = column.content == "address" and not _SOMEONE_ELSE.search(column.label)
    return is_own_address or column.label in ("authorid", "author id")


def _only(role: str, columns: list[Column]) -> list[Column]:
    if len(columns) > 1:
        remedy = f"choose with --{role}-column" if role in _WORDS else "keep only one"
        raise SheetError(f"the {role} column could be {' or '.join(repr(each.header) for each in columns)}: {remedy}")
    return columns


def _called(header: str, columns: list[Column]) -> list[Column]:
    """Of two columns with one header, the later is the organiser's. A merged header stands for all that it spans."""
    label = _label(header)
    found = [column for column in columns if column.label == label][-1:]
    found = found or [column for column in columns if label in column.label.split(" - ")]
    if not found:
        raise SheetError(f"there is no column headed {header!r}. {_listed(columns)}")
    return found


def _listed(columns: list[Column]) -> str:
    headers = [repr(without_addresses(column.header)[:60]) for column in columns if column.header]
    return f"Headers found: {', '.join(headers[:_HEADERS_LISTED]) or 'none'}"


def _label(header: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", header).casefold().replace("_", " ").split())


def _words(header: str) -> set[str]:
    words = {word.lower() for word in re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", header)}
    return {word.removesuffix("s") if word.removesuffix("s") in _ANY_WORD else word for word in words}


def _roles(header: str) -> list[str]:
    words = _words(header)
    return [role for role, known in _WORDS.items() if words & known]
