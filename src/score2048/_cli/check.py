"""`score2048 check`."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click

from score2048 import Entry, Reading, read_all
from score2048._batch.pool import ENVIRONMENT
from score2048._cli.console import Interrupts, ProgressBars, tell
from score2048._cli.options import STANDARD_STREAM, format_option, refusal
from score2048._cli.output_files import (
    Destination,
    OutputFile,
    Previews,
    StandardOutput,
    check_output_file,
    refused_if_unwritable,
)
from score2048._cli.results import format_for
from score2048._contest import claims_in, for_each, pictures_of
from score2048._contest.claims import ENTRY_FIELDS, Size, judge
from score2048._media.finding import Input
from score2048._record.record import CSV_COLUMNS, RECORD_FIELDS
from score2048._scoring.validation import quoted
from score2048._views.formats import csv_line, csv_row
from score2048._views.standings import tally
from score2048._views.terminal.leaderboard import leaderboard_lines

_COLUMNS = tuple(dict.fromkeys(("schema", *ENTRY_FIELDS, *CSV_COLUMNS)))
_KEYS = tuple(dict.fromkeys(("schema", *ENTRY_FIELDS, *RECORD_FIELDS)))
_PATH = click.Path(path_type=Path, readable=False)
_EPILOG = """\b
Examples:
  score2048 check entries.csv
  score2048 check entries.xlsx -o results.csv --report results.html
  score2048 check entries.csv --size any --any-rules

Exit status: 0 if every entry is accepted, 1 if some are for review, 2 for wrong usage or a sheet that cannot be used.
"""


def _size(_context: click.Context, _option: click.Parameter, text: str) -> Size | None:
    if match := re.fullmatch("([3-8])[x×]([3-8])|any", text.lower()):
        return (int(match[1]), int(match[2])) if match[1] else None
    raise refusal("write any, or rows and columns from 3 to 8, such as 4x4", "--size")


@click.command(epilog=_EPILOG, no_args_is_help=True)
@click.argument("sheet", type=_PATH)
@click.option("--size", default="4x4", metavar="4x4|any", callback=_size, help="The board that entries must have.")
@click.option("--any-rules", is_flag=True, help="Accept a score that any named rule explains.")
@format_option
@click.option("-o", "--output", type=_PATH, metavar="FILE", help="Write to FILE, in the format of its extension.")
@click.option("--report", type=_PATH, metavar="FILE.html", help="Also write a page with each entry's picture.")
@click.option("-j", "--jobs", type=click.IntRange(1), metavar="N", help="Pictures at once; by default, one a core.")
def command(
    sheet: Path,
    size: Size | None,
    any_rules: bool,
    format_name: str | None,
    output: Path | None,
    report: Path | None,
    jobs: int | None,
) -> bool:
    """Judge a sheet of claimed scores: rank the entries that hold up, and list those that need a person.

    SHEET is a CSV, .xlsx or .ods file with the columns name, picture and score. Pictures are found relative to it.
    By default a board must be 4x4, and its score must fit the standard rules.
    """
    os.environ.update(ENVIRONMENT)
    interrupts = Interrupts()
    claims = claims_in(sheet)
    if guess := next((claim for claim in claims if claim.code_page and not claim.name.isascii()), None):
        tell(
            f"The sheet does not name its encoding, and was taken for {guess.code_page}. "
            f'If a name such as {quoted(guess.name)} looks wrong, save it as "CSV UTF-8".'
        )
    pictures = pictures_of(claims, sheet)
    inputs = [sheet, *(Path(each.path) for each in pictures.values() if each.path and not each.problem)]
    with closing(_open_outputs(output, format_name, report, inputs)) as destination, closing(Previews()) as previews:
        readings = map(previews.take, _read(pictures.values(), interrupts, jobs=jobs, preview=bool(report)))
        entries = judge(claims, for_each(claims, pictures, readings), size=size, any_rules=any_rules)
        has_failed = all(entry.reading.status == "error" for entry in entries)  # as when the sheet was moved
        if report:
            from score2048._views.html.leaderboard import leaderboard_pieces

            with closing(OutputFile(report, "leaderboard")) as page:
                for piece in leaderboard_pieces(entries, sheet, previews.get):
                    page.write(piece)
                page.publish(keep_earlier=has_failed)
        for piece in _pieces(entries, destination):
            destination.write(piece)
        destination.publish(keep_earlier=has_failed)
    if isinstance(destination, OutputFile):
        tell(tally(entries))
        tell(f"Wrote the results to {destination.path} ({destination.format_name})")
    if report:
        tell(f"Wrote the report to {page.path}")
    return all(entry.outcome == "accepted" for entry in entries)


def _open_outputs(output: Path | None, format_name: str | None, report: Path | None, inputs: list[Path]) -> Destination:
    if report:
        check_output_file(report, inputs, "--report", "leaderboard")
    if output is None or output == Path(STANDARD_STREAM):
        return StandardOutput(format_name or "table")
    format_name = format_name or format_for(output)
    check_output_file(output, [*inputs, report], "-o", format_name, _COLUMNS if format_name == "csv" else _KEYS)
    with refused_if_unwritable(output, "-o"):
        return OutputFile(output, format_name)


def _read(pictures: Collection[Input], interrupts: Interrupts, *, jobs: int | None, preview: bool) -> Iterator[Reading]:
    bars = ProgressBars(len(pictures), is_wanted=True)
    with closing(bars), closing(read_all(pictures, jobs=jobs, preview=preview, progress=bars.report)) as readings:
        for number, reading in enumerate(readings, 1):
            interrupts.check()
            bars.finish(reading.path, number)
            yield reading


def _pieces(entries: Sequence[Entry], destination: Destination) -> Iterator[str]:
    records = (json.dumps(entry.to_dict()) for entry in entries)
    match destination.format_name:
        case "jsonl":
            yield from (f"{record}\n" for record in records)
        case "json":
            yield from (f"{',' if index else '['}\n{record}" for index, record in enumerate(records))
            yield "\n]\n"
        case "csv":
            yield "\ufeff" * destination.is_new_file + csv_line(_COLUMNS)
            for entry in entries:
                row = csv_row(entry.reading) | {name: getattr(entry, name) for name in ENTRY_FIELDS}
                row |= {"reasons": list(entry.reasons), "sentences": " ".join(entry.sentences)}
                yield csv_line(map(row.get, _COLUMNS))
        case _:
            yield from (f"{line}\n" for line in leaderboard_lines(entries, destination.screen))
