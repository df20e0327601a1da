"""The web page and its API: a thin layer on the library that keeps nothing unless it is given a collection."""

from score2048._web.server import serve

__all__ = ["serve"]
