"""The web page and its API: a thin layer on the library that keeps nothing unless it is given a collection.

`app` has the routes. A tab's requests are in `showing` and `changing`, and `pictures` knows where its games are kept.
"""

from score2048._web.server import serve

__all__ = ["serve"]
