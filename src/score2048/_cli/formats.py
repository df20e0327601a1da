"""Which format a run writes."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from score2048._cli.destination import Destination
from score2048._record.serialisation import Csv, JsonArray, JsonLines, Layout
from score2048._views.terminal.card import Card

_BY_EXTENSION = {".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv"}
_NOT_WRITTEN = {
    **dict.fromkeys((".html", ".htm"), "for a web page, use --report"),
    **dict.fromkeys((".xlsx", ".xls", ".ods"), "for a spreadsheet, name a .csv file"),
}


def format_for(path: Path) -> str:
    extension = path.suffix.lower()
    if extension in _NOT_WRITTEN:
        raise click.BadParameter(f"it does not write {extension} files: {_NOT_WRITTEN[extension]}", param_hint="-o")
    return _BY_EXTENSION.get(extension, "table")


def layout_for(destination: Destination, names: Sequence[str] | None, *, fold: bool = False) -> Layout:
    """`names` are the files of a batch, as far as they are known, or None for a single picture or board."""
    match destination.format_name:
        case "json":
            return JsonArray()
        case "jsonl":
            return JsonLines()
        case "csv":
            return Csv(marked=destination.is_new_file)
    if names is None:
        return Card(destination.screen)
    from score2048._views.terminal.table import Table

    return Table(destination.screen, names, fold=fold)
