"""`score2048 serve`."""

from __future__ import annotations

from contextlib import nullcontext
from pathlib import Path

import click

from score2048._cli.console import Interrupts
from score2048._cli.options import collection_option, four_chance_option, ocr_option, open_collection

_EXAMPLES = """\b
Examples:
  score2048 serve
  score2048 serve --lan
  score2048 serve --lan --collection games.db
  score2048 serve --port 8000 --no-browser
  curl -F file=@IMG_0412.PNG http://127.0.0.1:8000/api/read
"""


@click.command(epilog=_EXAMPLES)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="By default 2048, or else any free port.")
@click.option("--lan", is_flag=True, help="Also listen on the local network, and print a QR code for a phone.")
@click.option("--new-token", is_flag=True, help="With --lan and --collection: change the address that phones use.")
@click.option("--no-browser", is_flag=True, help="Do not open the page in a browser.")
@collection_option
@ocr_option
@four_chance_option
def command(
    port: int | None,
    lan: bool,
    new_token: bool,
    no_browser: bool,
    collection: Path | None,
    ocr: str,
    four_chance: float,
) -> bool:
    """Serve a page to drop screenshots on, until Ctrl-C."""
    from score2048._web import serve

    if new_token and not (lan and collection):
        raise click.UsageError("--new-token needs --lan and --collection: only then is a token kept")
    Interrupts()  # Uvicorn stops gracefully, then passes the signal on
    with open_collection(collection, four_chance) if collection else nullcontext() as games:
        serve(
            port=port,
            lan=lan,
            open_browser=not no_browser,
            ocr=ocr,
            four_chance=four_chance,
            collection=games,
            renew_token=new_token,
        )
    return True
