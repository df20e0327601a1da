"""Which format a run writes."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from score2048._cli.destination import Destination
from score2048._output.card import Card
from score2048._output.records import Csv, JsonArray, JsonLines, Layout

_BY_EXTENSION = {".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv"}


def format_for(path: Path | None) -> str:
    return _BY_EXTENSION.get(path.suffix.lower(), "table") if path else "table"


def layout_for(destination: Destination, names: Sequence[str] | None) -> Layout:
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
    from score2048._output.table import Table

    return Table(destination.screen, names)
