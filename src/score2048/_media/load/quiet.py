"""Keep the decoders' remarks on a damaged file off standard error, and leave the host program's own alone."""

from __future__ import annotations

import logging
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache

from PIL import _imaging

_decoding = ContextVar("decoding", default=False)
_filters_lock = threading.Lock()
_libtiff_lock = threading.Lock()


class _MatchesWhileDecoding(type):
    def __subclasscheck__(cls, category: type) -> bool:
        return _decoding.get()


class _DecoderWarning(Warning, metaclass=_MatchesWhileDecoding):
    """In a filter, this matches the warnings of a thread that is inside `quiet`, and no others.

    `warnings.catch_warnings` would do, but it swaps the filters of every thread and can leave them swapped.
    """


@contextmanager
def quiet(*, tiff: bool) -> Iterator[None]:
    with _filters_lock:
        if not warnings.filters or warnings.filters[0][2] is not _DecoderWarning:
            warnings.simplefilter("ignore", _DecoderWarning)
    token = _decoding.set(True)
    try:
        with _quiet_tiff() if tiff else nullcontext():
            yield
    finally:
        _decoding.reset(token)


@contextmanager
def _quiet_tiff() -> Iterator[None]:
    """The TIFF decoder also logs errors, and libtiff prints its own, through a handler that all threads share."""
    logger, set_error_handler = logging.getLogger("PIL.TiffImagePlugin"), _libtiff_handler_setter()
    with _libtiff_lock:
        logger.addFilter(_is_from_host)
        previous = set_error_handler(None)
        try:
            yield
        finally:
            set_error_handler(previous)
            logger.removeFilter(_is_from_host)


def _is_from_host(record: logging.LogRecord) -> bool:
    return not _decoding.get()


@cache
def _libtiff_handler_setter() -> Callable[[int | None], int | None]:
    import ctypes

    try:
        setter = ctypes.CDLL(_imaging.__file__).TIFFSetErrorHandler
    except (OSError, AttributeError):  # libtiff is linked statically, as on Windows, or not at all
        return lambda handler: None
    setter.argtypes, setter.restype = [ctypes.c_void_p], ctypes.c_void_p
    return setter
