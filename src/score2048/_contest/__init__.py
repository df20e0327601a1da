"""A contest: the `sheet` gives claims, whose files are found among the `uploads`; `claims` judges, `ranking` ranks."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Any, TypeAlias

from score2048._batch import read_all
from score2048._contest.addresses import without_addresses
from score2048._contest.claims import judge_claims
from score2048._contest.entry import Entry
from score2048._contest.ranking import ranked
from score2048._contest.sheet import from_rows, read_sheet
from score2048._contest.terms import Size, Terms
from score2048._contest.uploads import Uploads
from score2048._media.finding import Input
from score2048._media.kinds import ZIP, kind_of
from score2048._record.reading import Reading

PathLike: TypeAlias = str | os.PathLike[str]
Headers: TypeAlias = str | Sequence[str] | None


def check(
    sheet: PathLike | Iterable[Sequence[Any]],
    uploads: PathLike | None = None,
    *,
    jobs: int | None = None,
    **options: Any,
) -> list[Entry]:
    """Judge each row of a sheet of names, pictures and claimed scores, in the sheet's order.

    `jobs` is as for `read_all`, and the rest as for `Contest`.
    """
    contest = Contest(sheet, uploads, **options)
    return contest.judge(read_all(contest.pictures, jobs=jobs))


class Contest:
    """A sheet whose rows are matched to their pictures. No picture is read yet.

    `sheet` is a CSV file, a workbook or a zip of one, or rows of (name, picture, claimed score), each with a decision
    or without. `uploads` is the folder or zip of pictures, by default the sheet's folder. `size` is the rows and
    columns that a board must have, or None for any. `any_rules` accepts a score on the screen that any named rule
    explains. A picture dated before `since` or after `until` goes to review. The `_column` arguments name headers, and
    `person_column` is the one that tells people apart.
    Raises SheetError if the sheet or the uploads cannot be used, and ValueError for a bad size or date.

    Attributes:
        columns: The headers that were used for "name", "picture", "score", "person" and "decision".
        encoding: What a text file's encoding was taken to be.
        uploads: The folder or zip that was searched.
        pictures: What `read_all` is to read for `judge`. A file that many rows name is there once.
        unclaimed: The paths of the uploads that no row claims.
        skipped: A sentence on the uploads that cannot be read, such as PDFs, if there are any.
    """

    def __init__(
        self,
        sheet: PathLike | Iterable[Sequence[Any]],
        uploads: PathLike | None = None,
        *,
        size: Size | None = (4, 4),
        any_rules: bool = False,
        since: date | str | None = None,
        until: date | str | None = None,
        name_column: Headers = None,
        picture_column: Headers = None,
        score_column: Headers = None,
        person_column: Headers = None,
    ) -> None:
        self._terms = Terms.of(size, any_rules, since, until)
        path = Path(sheet) if isinstance(sheet, str | os.PathLike) else None
        named = {"name": name_column, "picture": picture_column, "score": score_column, "person": person_column}
        headers = {role: [each] if isinstance(each, str) else each or () for role, each in named.items()}
        found = read_sheet(path, headers) if path else from_rows(sheet)  # type: ignore[arg-type]
        files = _uploads(path, uploads, found.columns.get("picture", ()))
        self._claims, self.columns, self.encoding = found.claims, found.columns, found.encoding
        self.uploads, self.skipped = files.root, files.skipped.line()
        self._files = files.of(self._claims)
        pictures = {_key(each): each for own in self._files for each in own}
        self.pictures = list(pictures.values())
        self.unclaimed = [without_addresses(each.path or "") for each in files.files if _key(each) not in pictures]

    def judge(self, readings: Iterable[Reading]) -> list[Entry]:
        """The entries in the sheet's order, given a reading for each of `pictures`."""
        by_file = dict(zip(map(_key, self.pictures), readings, strict=True))
        own = [[by_file[_key(each)] for each in files] for files in self._files]
        return ranked(judge_claims(self._claims, own, self._terms), [claim.person for claim in self._claims])


def _uploads(sheet: Path | None, uploads: PathLike | None, questions: Sequence[str]) -> Uploads:
    if uploads is not None:
        return Uploads(Path(uploads), questions)
    if sheet and kind_of(sheet.name) is ZIP and (inside := Uploads(sheet, questions)).files:
        return inside
    return Uploads(sheet and sheet.parent, questions, follows_paths=True)


def _key(picture: Input) -> object:
    return (picture.path, picture.problem) if picture.problem or isinstance(picture.source, str) else id(picture)
