"""The command line. This module picks the command and turns each way it can end into an exit status."""

from __future__ import annotations

import gc
import io
import os
import sys
import warnings
from importlib import import_module
from pathlib import Path
from typing import NoReturn, TextIO, cast

from score2048 import BoardError, EngineError, Score2048Error, SheetError
from score2048._cli.console import Unfailing, complain

ALL_OK, NOT_ALL_OK, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130

SUBCOMMANDS = ("board", "check", "serve")


def main() -> NoReturn:
    sys.stdout, sys.stderr = _usable(sys.stdout), cast("TextIO", Unfailing(_usable(sys.stderr)))
    warnings.filterwarnings("ignore", module="PIL")  # a damaged picture gets its own message
    try:
        status = _invoke([_with_home(argument) for argument in sys.argv[1:]])
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:  # the reader has had enough, as `head` does
        status = NOT_ALL_OK
    except Score2048Error as error:
        complain(str(error))
        status = WRONG_USAGE if isinstance(error, BoardError | EngineError | SheetError) else NOT_ALL_OK
    gc.freeze()  # or the garbage collector would visit every object of NumPy and OpenCV at exit
    sys.exit(status)


def _usable(stream: TextIO | None) -> TextIO:
    """A stream is None if it was closed at the start, or under pythonw. No file name may fail to encode in it."""
    stream = stream or open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115 (kept until exit)
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    return stream


def _with_home(argument: str) -> str:
    """Windows' shells leave ~ to the program. A name such as ~draft.png is a file, not another user's home."""
    if sys.platform == "win32" and (argument == "~" or argument.startswith(("~\\", "~/"))):
        return str(Path.home()) + argument[1:]
    return argument


def _invoke(arguments: list[str]) -> int:
    """Not a Click group, which has no default command; and only the chosen command is imported."""
    import click

    if arguments and arguments[0] in SUBCOMMANDS:
        module, name, arguments = arguments[0], f"score2048 {arguments[0]}", arguments[1:]
    else:
        module, name = "read", "score2048"
    command: click.Command = import_module(f"{__name__}.{module}").command
    try:
        with command.make_context(name, arguments, help_option_names=["-h", "--help"]) as context:
            return ALL_OK if command.invoke(context) else NOT_ALL_OK
    except click.exceptions.Exit as request:
        return request.exit_code
    except click.UsageError as error:
        error.show()
        return WRONG_USAGE
