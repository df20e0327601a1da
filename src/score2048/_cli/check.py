"""`score2048 check`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from score2048 import Contest, Entry, Reading, read_all
from score2048._batch.pool import ENVIRONMENT
from score2048._cli.console import Interrupts, ProgressBars, tell
from score2048._cli.destination import Contents, open_destination
from score2048._cli.options import format_option, refusal
from score2048._cli.output_files import Destination, OutputFile, write_page
from score2048._cli.report_previews import ReportPreviews
from score2048._views.entry_records import COLUMNS, KEYS, entry_records
from score2048._views.standings import columns_used, missing_columns, tally
from score2048._views.terminal.leaderboard import leaderboard_lines
from score2048._views.text import counted

_UNCLAIMED_LISTED = 10  # of the sheet's own folder, which may hold anything
_PATH = click.Path(path_type=Path, readable=False)
_EPILOG = """\b
Examples:
  score2048 check entries.csv
  score2048 check responses.xlsx uploads.zip --from 2026-03-01 --report ranking.html
  score2048 check antworten.csv --name-column Spieler --picture-column Bild --score-column Punkte

Exit status: 0 if no entry is for review, 1 if some are, 2 for wrong usage or a sheet that cannot be used.
"""


def _size(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, int] | None:
    if match := re.fullmatch("([3-8])[x×]([3-8])|any", text.lower()):
        return (int(match[1]), int(match[2])) if match[1] else None
    raise refusal("write any, or rows and columns from 3 to 8, such as 4x4", "--size")


@click.command(epilog=_EPILOG, no_args_is_help=True)
@click.argument("sheet", type=_PATH)
@click.argument("uploads", type=_PATH, required=False)
@click.option("--name-column", metavar="HEADER", multiple=True, help="The column of names. Several are joined.")
@click.option("--picture-column", metavar="HEADER", multiple=True, help="The column of file names or links.")
@click.option("--score-column", metavar="HEADER", help="The column of claimed scores.")
@click.option("--person-column", metavar="HEADER", help="The column that tells people apart; by default, e-mail.")
@click.option("--from", "since", metavar="DATE", help="Review a picture dated before this, such as 2026-03-01.")
@click.option("--until", metavar="DATE", help="Review a picture dated after this.")
@click.option("--size", default="4x4", metavar="4x4|any", callback=_size, help="The board that entries must have.")
@click.option("--any-rules", is_flag=True, help="Accept a score on the screen that any named rule explains.")
@format_option
@click.option("-o", "--output", type=_PATH, metavar="FILE", help="Write to FILE, in the format of its extension.")
@click.option("--report", type=_PATH, metavar="FILE.html", help="Also write a page with each entry's picture.")
@click.option("-j", "--jobs", type=click.IntRange(1), metavar="N", help="Pictures at once; by default, one a core.")
def command(
    sheet: Path,
    uploads: Path | None,
    format_name: str | None,
    output: Path | None,
    report: Path | None,
    jobs: int | None,
    **terms: Any,
) -> bool:
    """Judge a sheet of claimed scores: rank the entries that hold up, and list those that need a person.

    SHEET is a form's export, or any CSV file or workbook of names, pictures and scores, zipped or not. UPLOADS is the
    folder or zip of pictures, by default the sheet's folder. To settle a doubt, write accept or reject in a column
    headed Decision. By default a board must be 4x4, and its score must fit the standard rules.
    """
    os.environ.update(ENVIRONMENT)
    interrupts = Interrupts()
    try:
        contest = Contest(sheet, uploads, **terms)
    except ValueError as error:
        raise refusal(str(error), "--from / --until") from error
    inputs = [sheet, uploads, *(Path(each.path) for each in contest.pictures if each.path and not each.problem)]
    destination = open_destination(output, format_name, report, inputs, Contents("leaderboard", COLUMNS, KEYS))
    with closing(destination), closing(ReportPreviews()) as previews:
        tell(columns_used(contest.columns))
        entries = contest.judge(map(previews.take, _read(contest, interrupts, jobs=jobs, preview=bool(report))))
        has_failed = all(entry.reading.status == "error" for entry in entries)  # as when the sheet was moved
        if report:
            from score2048._views.html.leaderboard import leaderboard_pieces

            page = leaderboard_pieces(entries, sheet, contest.uploads or sheet.parent, previews.get)
            report = write_page(report, "leaderboard", page, keep_earlier=has_failed)
        for piece in _pieces(entries, destination):
            destination.write(piece)
        destination.publish(keep_earlier=has_failed)
    _tell_the_rest(contest, entries, lists_all=contest.uploads != sheet.parent)
    if isinstance(destination, OutputFile):
        tell(tally(entries))
        tell(f"Wrote the results to {destination.path} ({destination.format_name})")
    if report:
        tell(f"Wrote the report to {report}")
    return all(entry.outcome != "review" for entry in entries)


def _read(contest: Contest, interrupts: Interrupts, *, jobs: int | None, preview: bool) -> Iterator[Reading]:
    pictures = contest.pictures
    bars = ProgressBars(len(pictures), is_wanted=True)
    with closing(bars), closing(read_all(pictures, jobs=jobs, preview=preview, progress=bars.report)) as readings:
        for number, reading in enumerate(readings, 1):
            interrupts.check()
            bars.finish(reading.path, number)
            yield reading


def _tell_the_rest(contest: Contest, entries: Sequence[Entry], *, lists_all: bool) -> None:
    """What the organiser should know, and the entrants need not."""
    for line in missing_columns(entries):
        tell(line)
    missing = (Path(entry.reading.path or "").name for entry in entries if entry.reading.status == "error")
    name = next((each for each in (*(entry.name for entry in entries), *missing) if not each.isascii()), None)
    if name and contest.encoding and not contest.encoding.lower().startswith("utf"):
        advice = 'looks wrong, save the sheet as "CSV UTF-8"'
        tell(f"The sheet was taken for {contest.encoding}. If a name such as {name!r} {advice}.")
    if contest.unclaimed:
        listed = contest.unclaimed if lists_all else contest.unclaimed[:_UNCLAIMED_LISTED]
        first = f" (the first {len(listed)})" * (listed != contest.unclaimed)
        tell(f"No row claims {counted(len(contest.unclaimed), 'upload')}{first}:")
        for path in listed:
            tell(f"  {path}")
    if contest.skipped and (lists_all or any(each.problem for each in contest.pictures)):
        tell(contest.skipped)
    if all(each.problem for each in contest.pictures):
        tell("No row's picture was found. Download the uploads, and name their folder or zip after the sheet.")


def _pieces(entries: Sequence[Entry], destination: Destination) -> Iterator[str]:
    if destination.format_name == "table":
        return (f"{line}\n" for line in leaderboard_lines(entries, destination.screen))
    return entry_records(entries, destination.format_name, marked=destination.is_new_file)
