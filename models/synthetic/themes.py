"""The look of a made-up 2048 app."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

from models.synthetic import paint
from models.synthetic.lettering import Lettering, pick_lettering
from models.synthetic.paint import Colour
from models.synthetic.strokes import DotFont, StrokeFont
from score2048._record.colours import tile_colours
from score2048._vision.engines.alphabet import VALUES


def _colours(text: str) -> tuple[Colour, ...]:
    return tuple(tuple(bytes.fromhex(colour.lstrip("#"))) for colour in text.split())


ORIGINAL = _colours(" ".join(tile_colours(value)[0] for value in VALUES))  # by index in VALUES
SINCE_2024 = _colours("bdac97 eee4da ebd8b6 f2b178 f69461 f77f63 f76443 f0d26b f2d260 f8d348") + ORIGINAL[10:]
BROWN, IVORY = _colours("776e65 f9f6f2")  # the original's two inks

FINISHES = {
    **{"flat": 56, "gradient": 8, "bevel": 4, "glow": 7, "shadow": 8, "pattern": 3, "badge": 3},
    **{"raised": 4, "button": 4, "neon": 3, "framed": 2, "gloss": 3},
}
EMPTIES = {
    **{"plate": 54, "glass": 6, "invisible": 13, "lines": 9, "outline": 5, "dashes": 2, "paper": 2, "zero": 5},
    **{"dot": 2, "sunken": 3, "chequered": 1.5, "small": 2, "watermark": 1},
}
# The page, the board and an empty cell in the original, in its 2024 look, and in the store apps that copy it.
CLASSIC_GROUNDS = ("faf8ef bbada0 cdc1b4", "faf8f0 9c8b7c bdac97", "faf8ef bbada0 d6cdc4", "ffffff 92877d 9e948a")
# Ranges, each with its weight.
GAPS = {(0, 0): 1.7, (0.02, 0.08): 3, (0.08, 0.17): 7, (0.17, 0.3): 1}
RADII = {(0, 0): 5, (0.02, 0.1): 10, (0.1, 0.25): 4, (0.5, 0.5): 1}
RIMS = {(0, 0): 82, (0.01, 0.04): 13, (0.04, 0.09): 5}
ASPECTS = {(1, 1): 82, (0.7, 1.4): 14, (1.4, 3.2): 4}
DIGIT_HEIGHTS = {(0.05, 0.1): 0.6, (0.1, 0.2): 3, (0.2, 0.45): 6, (0.45, 0.75): 1}
OVERHANGS = {(0, 0): 88, (0.01, 0.06): 5, (-0.1, -0.02): 7}
UNEVENNESS = {(0, 0): 93, (0.05, 0.35): 7}
BORDERS = {(0, 0): 85, (0.01, 0.03): 10, (0.03, 0.08): 5}
NOTATIONS = {"{}": 97, "{:,}": 2, "{:04}": 1}


@dataclass(frozen=True)
class Theme:
    """Lengths are shares of the pitch."""

    page: Colour
    board: Colour
    faces: tuple[Colour, ...]  # by index in VALUES
    inks: tuple[Colour, ...]
    trim: Colour
    lettering: Lettering
    finish: str = "flat"
    empties: str = "plate"
    gap: float = 0.13
    radius: float = 0.04
    rim: float = 0  # width of an outline on every tile
    aspect: float = 1
    digit_height: float = 0.36
    digits_width: float = 0.7
    digits_offset: tuple[float, float] = (0, 0)
    large_digit_height: float | None = None  # for tiles above 2048, which the original sets very small
    frame: float = 1  # the board's border, in gaps
    border: float = 0  # width of a line around the board
    depth: float = 0.08  # of a shadow, a glow or an edge
    first_glowing: int = 0  # the least index in VALUES that has the glow
    rims_match: bool = False  # each rim is a shade of its tile
    edges_empties: bool = False  # empty cells have the tiles' rims and edges
    overhang: float = 0  # of a tile beyond its empty cell, on each side
    tiles_offset: tuple[float, float] = (0, 0)
    unevenness: float = 0  # how much wider one column is than the rest
    starts_in_place: bool = False  # longer numbers begin where a single digit does, and run to the right
    line_length: int = 99  # in characters; longer numbers wrap
    notation: str = "{}"
    has_captions: bool = False


def pick_theme(rng: Random, held_out: bool = False) -> Theme:
    page = paint.hsv(rng.random(), rng.random(), rng.uniform(0, 0.2)) if rng.random() < 0.1 else paint.any_colour(rng)
    board = rng.choice((page, paint.any_colour(rng), *[paint.shade(page, rng.uniform(12, 90))] * 2))
    empty = rng.choice((paint.shade(board, rng.uniform(7, 40)), paint.mix(board, page, 0.3), paint.any_colour(rng)))
    if abs(paint.luma(empty) - paint.luma(board)) < 6:
        empty = paint.shade(board, 14)
    if rng.random() < 0.1 and board != page:  # the page shows through
        empty = page
    faces = (empty, *_tile_colours(rng, empty))
    empties = rng.choices(list(EMPTIES), list(EMPTIES.values()))[0]
    if empties in ("lines", "zero", "dot") and rng.random() < 0.4:
        faces = (board,) * len(faces)
    finish, lettering = rng.choices(list(FINISHES), list(FINISHES.values()))[0], pick_lettering(rng, held_out)
    if finish == "neon":
        faces = (empty, *(paint.legible_on(rng, board, 60) for _ in faces[1:]))
    offsets = (0, 0), (rng.gauss(0, 0.03), rng.gauss(0, 0.05)), _anywhere(rng), _flush(rng)
    theme = Theme(
        page=page,
        board=board,
        faces=faces,
        inks=(paint.legible_on(rng, empty), *faces[1:]) if finish == "neon" else _inks(rng, faces),
        trim=paint.legible_on(rng, board),
        lettering=_varied(rng, lettering),
        finish=finish,
        empties=empties,
        gap=_between(rng, GAPS),
        radius=_between(rng, RADII),
        rim=_between(rng, RIMS),
        aspect=_between(rng, ASPECTS),
        digit_height=_between(rng, DIGIT_HEIGHTS),
        digits_width=rng.uniform(0.6, 0.98),
        digits_offset=rng.choices(offsets, (10, 6, 3, 2))[0],
        large_digit_height=rng.choice((None, None, None, rng.uniform(0.095, 0.14))),
        frame=rng.choice((1, 1, 1, 0, rng.uniform(0.5, 2.5))),
        border=_between(rng, BORDERS),
        depth=rng.uniform(0.03, 0.12),
        first_glowing=rng.choice((0, rng.randint(3, 9))),
        rims_match=rng.random() < 0.35,
        edges_empties=rng.random() < 0.6,
        overhang=_between(rng, OVERHANGS),
        tiles_offset=(rng.gauss(0, 0.025), rng.gauss(0, 0.025)) if rng.random() < 0.06 else (0, 0),
        unevenness=_between(rng, UNEVENNESS),
        starts_in_place=rng.random() < 0.08,
        line_length=rng.choices((99, 4, 3, 2), (91, 3, 4, 2))[0],
        notation=rng.choices(list(NOTATIONS), list(NOTATIONS.values()))[0],
        has_captions=rng.random() < 0.04,
    )
    kind = rng.random()
    app = _lookalike if kind < 0.16 else _ruled if kind < 0.24 else _toolkit if kind < 0.32 else None
    return app(rng, theme) if app else theme


def _varied(rng: Random, lettering: Lettering) -> Lettering:
    kind = rng.random()
    if kind < 0.05:
        return Lettering(DotFont(lettering.font.path, rng.getrandbits(32)), effect=lettering.effect)
    return replace(lettering, effect=rng.choice(("hollow", "halo")), pixel_rows=0) if kind < 0.1 else lettering


def _toolkit(rng: Random, theme: Theme) -> Theme:
    """Labels or buttons in a grid layout, as Tk, Swing, WinForms or a bare HTML table draw them."""
    grey = (rng.choice((255, 240, 238, 217, 192)),) * 3
    faces = (rng.choice((grey, grey, paint.WHITE, theme.faces[0])), *theme.faces[1:])
    faces = faces[:1] * len(faces) if rng.random() < 0.3 else faces
    has_buttons = rng.random() < 0.5
    return replace(
        theme,
        page=grey,
        board=rng.choice((grey, grey, theme.board)),
        faces=faces,
        inks=_inks(rng, faces),
        trim=rng.choice((paint.BLACK, paint.shade(grey, 90))),
        finish="button" if has_buttons else rng.choice(("flat", "gradient")),
        empties=rng.choice(("plate", "plate", "plate", "zero")),
        gap=rng.choice((0, rng.uniform(0.01, 0.12))),
        radius=0,
        rim=0 if has_buttons else 0.01,
        edges_empties=True,
        overhang=0,
        unevenness=rng.choice((0, 0, rng.uniform(0.05, 0.35))),
    )


def _ruled(rng: Random, theme: Theme) -> Theme:
    """Bare digits between strong rules, as on a calculator, a small display or a first try at graphics."""
    faces = (theme.page,) * len(VALUES)
    strokes = rng.choice((StrokeFont, StrokeFont, DotFont))(theme.lettering.font.path, rng.getrandbits(32))
    ink = paint.legible_on(rng, theme.page, 90)
    return replace(
        theme,
        board=rng.choice((ink, paint.legible_on(rng, theme.page))),
        faces=faces,
        inks=tuple(paint.legible_on(rng, face, 15) for face in faces) if rng.random() < 0.4 else (ink,) * len(faces),
        lettering=Lettering(strokes) if rng.random() < 0.6 else theme.lettering,
        finish="flat",
        empties="plate",
        gap=rng.choice((rng.uniform(0.015, 0.04), rng.uniform(0.03, 0.2))),
        radius=0,
        rim=0,
        digit_height=rng.uniform(0.3, 0.75),
        digits_offset=rng.choice(((0, 0), _anywhere(rng), (rng.choice((-0.5, 0.5)), 0))),
        large_digit_height=None,
        overhang=0,
        tiles_offset=(0, 0),
    )


def _lookalike(rng: Random, theme: Theme) -> Theme:
    """One of the popular apps, but with the tiles' colours dealt at random."""
    page, board, empty = _colours(rng.choice(CLASSIC_GROUNDS))
    # Copies get the empty cells wrong more often than anything else.
    empty = rng.choices((empty, board, page, paint.shade(board, rng.uniform(8, 45)), ORIGINAL[1]), (14, 2, 2, 2, 1))[0]
    plain = replace(
        theme,
        page=rng.choice((page, page, theme.page)),
        board=board,
        faces=(empty, *theme.faces[1:]),
        finish=rng.choice(("flat", "flat", "flat", "glow", "shadow", "raised")),
        empties=rng.choices(("plate", "zero"), (24, 1))[0],
        gap=rng.choices((rng.uniform(0.05, 0.16), rng.uniform(0.01, 0.05)), (4, 1))[0],
        edges_empties=False,
        rim=0,
    )
    return with_colours_dealt(rng, plain)


def with_colours_dealt(rng: Random, theme: Theme) -> Theme:
    """The original's colours, each given to a random value."""
    dealt = rng.choices(range(1, 13), (3, 3, *[1] * 10), k=len(VALUES) - 1)
    inks = tuple(BROWN if index < 3 else IVORY for index in (0, *dealt))
    return replace(theme, faces=(theme.faces[0], *(ORIGINAL[index] for index in dealt)), inks=inks)


def with_original_colours(theme: Theme) -> Theme:
    inks = (BROWN,) * 3 + (IVORY,) * (len(VALUES) - 3)
    return replace(theme, page=(250, 248, 239), board=(187, 173, 160), faces=ORIGINAL, inks=inks, trim=(143, 122, 102))


def with_familiar_colours(rng: Random, theme: Theme) -> Theme:
    """The original's palette as its copies have it: most follow it for small tiles, and many then go their own way."""
    faces, parting, kind = list(rng.choice((ORIGINAL,) * 5 + (SINCE_2024,))), rng.randint(2, 12), rng.random()
    if kind < 0.2:
        faces[parting:] = theme.faces[parting:]
    elif kind < 0.27:
        faces[parting:] = [rng.choice((faces[parting - 1], faces[1]))] * (len(faces) - parting)
    elif kind < 0.34:
        faces[parting:] = rng.choice((faces[parting - 1 : -1], faces[parting + 1 :] + faces[-1:]))
    elif kind < 0.5:
        error = rng.uniform(1, 12)
        faces = [tuple(min(255, max(0, rng.gauss(level, error))) for level in face) for face in faces]
    if rng.random() < 0.25:  # the original has one colour for all beyond 2048, and copies make up their own
        faces[12:] = rng.choice((faces[1 : len(faces) - 11], theme.faces[12:], faces[11:12] * (len(faces) - 12)))
    grounds = _lookalike(rng, theme) if rng.random() < 0.8 else theme
    inks = with_original_colours(theme).inks if kind >= 0.34 and rng.random() < 0.7 else _inks(rng, tuple(faces))
    inks = (paint.legible_on(rng, grounds.faces[0]), *inks[1:12], *_inks(rng, tuple(faces[12:])))
    finish = "flat" if grounds.finish == "neon" else grounds.finish
    return replace(grounds, faces=(grounds.faces[0], *faces[1:]), inks=inks, finish=finish)


def with_plain_empties(rng: Random, theme: Theme) -> Theme:
    """White or grey empty cells, whatever the tiles and gaps are like, as a toolkit's labels and buttons are."""
    level = rng.choice((255, 255, 240, 211, rng.uniform(30, 250)))
    return replace(theme, faces=((level, level, level), *theme.faces[1:]), empties="plate")


def _between(rng: Random, ranges: dict[tuple[float, float], int]) -> float:
    return rng.uniform(*rng.choices(list(ranges), list(ranges.values()))[0])


def _anywhere(rng: Random) -> tuple[float, float]:
    return rng.uniform(-0.35, 0.35), rng.uniform(-0.35, 0.35)


def _flush(rng: Random) -> tuple[float, float]:
    """Against a side or in a corner, where text stands if nobody centres it."""
    return rng.choice((-0.5, -0.5, 0, 0.5)), rng.choice((-0.5, -0.5, 0, 0, 0.5))


def _tile_colours(rng: Random, empty: Colour) -> list[Colour]:
    """No family ties a colour to a value, so the tile network stays a witness independent of colour."""
    count, kind = len(VALUES) - 1, rng.random()
    if kind < 0.3:
        colours = [
            paint.hsv(rng.uniform(0.02, 0.14), rng.uniform(0.05, 0.85), rng.uniform(0.9, 1)) for _ in range(count)
        ]
    elif kind < 0.65:
        colours = [paint.any_colour(rng) for _ in range(count)]
    elif kind < 0.92:
        first, last = paint.any_colour(rng), paint.any_colour(rng)
        colours = [paint.mix(first, last, min(1, step / 11)) for step in range(count)]
    else:
        colours = [rng.choice((empty, paint.any_colour(rng)))] * count
    distinct = rng.choice((11, 11, 12, count, count))  # many apps have one colour for all large tiles
    colours[rng.randrange(count)] = rng.choice((paint.any_colour(rng), paint.BLACK, paint.WHITE))
    return [colours[min(step, distinct)] for step in range(count)]


def _inks(rng: Random, faces: tuple[Colour, ...]) -> tuple[Colour, ...]:
    usual, least = (
        rng.choice((paint.WHITE, paint.WHITE, paint.BLACK, paint.any_colour(rng))),
        rng.choice((9, 22, 45, 45, 90, 90)),
    )
    return tuple(
        usual if abs(paint.luma(usual) - paint.luma(face)) > least else paint.legible_on(rng, face, least)
        for face in faces
    )
