"""The package's exceptions. Each message is one line that a user can act on."""


class Score2048Error(Exception):
    """Base of every error that score2048 raises on purpose."""


class ImageError(Score2048Error):
    """The input is not a readable picture."""


class BoardError(Score2048Error, ValueError):
    """The tiles, score or chance of a 4 cannot be scored."""


class EngineError(Score2048Error):
    """The OCR engine asked for is unknown or not installed."""


class SheetError(Score2048Error):
    """A sheet of claimed scores cannot be read, or lacks a column."""
