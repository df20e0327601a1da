"""Find each row's files among the uploads. Nothing is fetched, and nothing is guessed between two files."""

from __future__ import annotations

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from pathlib import Path
from typing import NamedTuple

from score2048._contest.references import is_link, is_relative, name_in, names_file, parts_of
from score2048._contest.sheet import Claim
from score2048._errors import SheetError
from score2048._media.finding import Input, find, is_folder
from score2048._media.kinds import VIDEO, ZIP, Skipped, kind_of

# These two keep the work linear.
_MOST_SHARED = 50  # files of one uploader, each of whose rows is tried against each file
_MOST_PARTS = 20  # of a path, counted from its end


class _Match(NamedTuple):
    """The uploads that fit a reference, how closely they do, and how many there may be without a guess."""

    files: Sequence[Input] = ()
    closeness: float = inf
    most: int = 1


class Uploads:
    """The pictures and recordings in a folder or zip, or none if there is no `root`.

    `questions` are the headers of the sheet's picture columns. With `follows_paths`, a path in a cell may lead to a
    file that is not among them.
    """

    def __init__(self, root: Path | None, questions: Sequence[str], *, follows_paths: bool = False) -> None:
        self.root, self._follows_paths, self.skipped = root, follows_paths, Skipped()
        self.files = list(_files_in(root, self.skipped)) if root else []
        self._by_path = {Path(each.path or "").absolute(): each for each in self.files}
        self._by_ending: defaultdict[tuple[str, ...], list[Input]] = defaultdict(list)
        self._by_uploader: defaultdict[str, list[Input]] = defaultdict(list)
        self._by_short_name: defaultdict[str, list[Input]] = defaultdict(list)
        for each in self.files:
            parts = _folded(each.path or "")
            for start in range(len(parts)):
                self._by_ending[parts[start:]].append(each)
        for each in _answers(self.files, questions):
            for words in _uploaders(_folded(each.path or "")[-1]):
                for name in _spellings(words):
                    self._by_uploader[name].append(each)
                for short in {words[0], *_spellings([words[0], words[-1]])}:
                    self._by_short_name[short].append(each)

    def of(self, claims: Sequence[Claim]) -> list[list[Input]]:
        """The files of each claim. Where there is none to read, an Input's `problem` says why."""
        cells = {(claim.person, each): claim for claim in claims for each in claim.pictures if isinstance(each, str)}
        links = Counter(person for person, reference in cells if _has_no_name(reference))
        matches = {
            (person, text): self._by_name(claim, links[person]) if _has_no_name(text) else self._by_file(text)
            for (person, text), claim in cells.items()
        }
        owners = _owners(matches)

        def files_of(person: str, reference: str) -> Sequence[Input]:
            files, closeness, most = matches[person, reference]
            if not files:
                return [self._failure(reference, _why_missing(reference))]
            if len(files) > max(most, 1):
                problem = f"{len(files):,} uploads could be this row's"
            elif closeness < inf and any(owners[each.path].isdisjoint((person, reference)) for each in files):
                problem = "the upload that fits could be another entrant's"
            elif not most:
                problem = "an upload has this first name, but no claim confirms that it is this entrant's"
            else:
                return files
            return [self._failure(reference, f"{problem}, so write the right file's path in its cell")]

        def inputs(claim: Claim) -> Iterator[Input]:
            for each in claim.pictures:
                yield from files_of(claim.person, each) if isinstance(each, str) else find(each)

        return [list(inputs(claim)) or [Input(b"", None, "the row names no picture")] for claim in claims]

    def _by_name(self, claim: Claim, links: int) -> _Match:
        """Nothing tells which of a person's links is which file, so each stands for all of them.

        Many people share a first name, so that alone will do only if there is a claim for the picture to bear out.
        """
        for alias in claim.aliases:
            if files := self._by_uploader.get("".join(_words(alias))):
                return _Match(files, closeness=2, most=min(links, _MOST_SHARED))
        words = _words(claim.name)
        files = self._by_short_name.get("".join(words), [])
        return _Match(files, closeness=1, most=1 if len(words) > 1 or claim.score else 0)

    def _by_file(self, reference: str) -> _Match:
        """The very path, or else the uploads whose paths share the longest ending with it."""
        if not is_link(reference):
            path = self._path_of(reference)
            if file := self._by_path.get(Path(path).absolute()):
                return _Match([file])
            if self._follows_paths and os.path.isfile(path):  # noqa: PTH113 (it never raises)
                return _Match(self._by_ending.get(_folded(path)) or [Input(path, path)])
        parts = _folded(reference)
        for start in range(len(parts)):
            files = self._by_ending.get(parts[start:], [])
            if start and len(files) == 1 and self._is_in_another_folder(files[0], reference):
                break
            if files:
                return _Match(files, closeness=len(parts) - start if start else inf)
        return _Match()

    def _is_in_another_folder(self, file: Input, reference: str) -> bool:
        """Most folders of a link or a full path say nothing about the download, but a submission's number does."""
        own, wanted = Path(file.path or "").parent, _folded(reference)[-2]
        found = "".join(_folded(own.name))
        if own == self.root or found == wanted:
            return False
        return is_relative(reference) or re.sub(r"\d", "0", found) == re.sub(r"\d", "0", wanted)

    def _failure(self, reference: str, problem: str) -> Input:
        """A link may give access to the file, and a full path names somebody's account, so neither is shown."""
        name = reference if is_relative(reference) else name_in(reference)
        return Input(b"", None if _has_no_name(reference) else self._path_of(name), problem)

    def _path_of(self, name: str) -> str:
        return str((self.root or Path()) / name.replace("\\", "/"))


def _files_in(root: Path, skipped: Skipped) -> Iterator[Input]:
    if not is_folder(root) and not (kind_of(root.name) is ZIP and os.path.isfile(root)):  # noqa: PTH113
        raise SheetError(f"{root}: there is no such folder or zip of uploads")
    for each in find(root, skipped, videos=True):
        if not each.problem:
            yield each
        elif each.path == str(root):
            raise SheetError(f"{root}: {each.problem}")


def _owners(matches: dict[tuple[str, str], _Match]) -> dict[str | None, set[str]]:
    """For each file, the person and the reference that fit it most closely, each only if no other fits as well."""
    rivals: defaultdict[str | None, defaultdict[float, list[tuple[str, str]]]] = defaultdict(lambda: defaultdict(list))
    for key, match in matches.items():
        for each in match.files[:_MOST_SHARED]:
            rivals[each.path][match.closeness].append(key)
    owners = {}
    for path, by_closeness in rivals.items():
        people, references = map(set, zip(*by_closeness[max(by_closeness)], strict=True))
        owners[path] = {names.pop() for names in (people, references) if len(names) == 1}
    return owners


def _has_no_name(reference: str) -> bool:
    return is_link(reference) and not names_file(reference)


def _why_missing(reference: str) -> str:
    if (kind := kind_of(name_in(reference))) and kind not in (VIDEO, ZIP):
        return kind.reason
    if _has_no_name(reference):
        return "links are never fetched, and no upload has this entrant's name, so write the file's name in the cell"
    return "links are never fetched, and no upload has this name" if is_link(reference) else "no such file"


def _folded(path: str) -> tuple[str, ...]:
    """macOS decomposes accents and writes U+202F before "PM", and neither it nor Windows minds letter case."""
    return tuple(unicodedata.normalize("NFKC", part).casefold() for part in parts_of(path)[-_MOST_PARTS:])


def _answers(files: list[Input], questions: Sequence[str]) -> list[Input]:
    """Google keeps the uploads for each question in a folder named "Question (File responses)"."""

    def letters(text: str) -> str:  # a folder's name cannot hold every sign
        return "".join(filter(str.isalnum, "".join(_words(text))))

    asked = set(map(letters, questions)) - {""}
    return [each for each in files if letters(Path(each.path or "").parent.name.rpartition(" (")[0]) in asked] or files


def _uploaders(name: str) -> Iterator[list[str]]:
    """Google names an upload "IMG_0412 - Account Name.PNG", and numbers a second one. A name may hold " - " too."""
    pieces = re.sub(r" ?\(\d+\)$", "", name.rpartition(".")[0]).split(" - ")[1:]
    return filter(None, (_words(" ".join(pieces[-count:])) for count in (1, 2) if count <= len(pieces)))


def _words(name: str) -> list[str]:
    """Without accents, since people often type their names so."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    return re.findall(r"[^\s.,_'’-]+", letters)


def _spellings(words: list[str]) -> set[str]:
    """Either end of a name may come first. Spaces are left out, as in Japanese and in many an e-mail address."""
    return {"".join(words[cut:] + words[:cut]) for cut in (0, 1, -1)}
