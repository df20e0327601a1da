"""The look of a made-up 2048 app."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

from models.synthetic import paint
from models.synthetic.lettering import Lettering, pick_lettering
from models.synthetic.paint import Colour
from models.synthetic.strokes import StrokeFont
from score2048._record.colours import tile_colours
from score2048._vision.engines.alphabet import VALUES


def _colours(text: str) -> tuple[Colour, ...]:
    return tuple(tuple(bytes.fromhex(colour.lstrip("#"))) for colour in text.split())


ORIGINAL = _colours(" ".join(tile_colours(value)[0] for value in VALUES))  # by index in VALUES
SINCE_2024 = _colours("bdac97 eee4da ebd8b6 f2b178 f69461 f77f63 f76443 f0d26b f2d260 f8d348") + ORIGINAL[10:]
BROWN, IVORY = _colours("776e65 f9f6f2")  # the original's two inks

FINISHES = {"flat": 62, "gradient": 10, "bevel": 7, "glow": 7, "shadow": 9, "pattern": 3, "badge": 5}
EMPTIES = {
    "plate": 61,
    "glass": 6,
    "invisible": 12,
    "lines": 9,
    "outline": 4,
    "dashes": 2,
    "paper": 3,
    "zero": 2,
    "dot": 3,
}
# The page, the board and an empty cell in the original, in its 2024 look, and in the store apps that copy it.
CLASSIC_GROUNDS = ("faf8ef bbada0 cdc1b4", "faf8f0 9c8b7c bdac97", "faf8ef bbada0 d6cdc4", "ffffff 92877d 9e948a")
# Ranges, each with its weight.
GAPS = {(0, 0): 1.7, (0.02, 0.08): 3, (0.08, 0.17): 7, (0.17, 0.3): 1}
RADII = {(0, 0): 5, (0.02, 0.1): 10, (0.1, 0.25): 4, (0.5, 0.5): 1}
RIMS = {(0, 0): 82, (0.01, 0.04): 13, (0.04, 0.09): 5}
ASPECTS = {(1, 1): 82, (0.7, 1.4): 14, (1.4, 3.2): 4}
DIGIT_HEIGHTS = {(0.1, 0.2): 3, (0.2, 0.45): 6, (0.45, 0.75): 1}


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


def pick_theme(rng: Random, held_out: bool = False) -> Theme:
    page = paint.hsv(rng.random(), rng.random(), rng.uniform(0, 0.2)) if rng.random() < 0.1 else paint.any_colour(rng)
    board = rng.choice((page, paint.any_colour(rng), *[paint.shade(page, rng.uniform(12, 90))] * 2))
    empty = rng.choice((paint.shade(board, rng.uniform(7, 40)), paint.mix(board, page, 0.3), paint.any_colour(rng)))
    if abs(paint.luma(empty) - paint.luma(board)) < 6:
        empty = paint.shade(board, 14)
    faces = (empty, *_tile_colours(rng, empty))
    empties = rng.choices(list(EMPTIES), list(EMPTIES.values()))[0]
    if empties in ("lines", "zero", "dot") and rng.random() < 0.4:
        faces = (board,) * len(faces)
    theme = Theme(
        page=page,
        board=board,
        faces=faces,
        inks=_inks(rng, faces),
        trim=paint.legible_on(rng, board),
        lettering=pick_lettering(rng, held_out),
        finish=rng.choices(list(FINISHES), list(FINISHES.values()))[0],
        empties=empties,
        gap=_between(rng, GAPS),
        radius=_between(rng, RADII),
        rim=_between(rng, RIMS),
        aspect=_between(rng, ASPECTS),
        digit_height=_between(rng, DIGIT_HEIGHTS),
        digits_width=rng.uniform(0.6, 0.98),
        digits_offset=rng.choices(((0, 0), (rng.gauss(0, 0.03), rng.gauss(0, 0.05)), _anywhere(rng)), (10, 6, 4))[0],
        large_digit_height=rng.choice((None, None, None, rng.uniform(0.095, 0.14))),
        frame=rng.choice((1, 1, 1, 0, rng.uniform(0.5, 2.5))),
    )
    kind = rng.random()
    return _lookalike(rng, theme) if kind < 0.17 else _ruled(rng, theme) if kind < 0.24 else theme


def _ruled(rng: Random, theme: Theme) -> Theme:
    """Bare digits between strong rules, as on a calculator, a small display or a first try at graphics."""
    faces, strokes = (theme.page,) * len(VALUES), StrokeFont(theme.lettering.font.path, rng.getrandbits(32))
    ink = paint.legible_on(rng, theme.page, 90)
    return replace(
        theme,
        board=rng.choice((ink, paint.legible_on(rng, theme.page))),
        faces=faces,
        inks=tuple(paint.legible_on(rng, face, 30) for face in faces) if rng.random() < 0.4 else (ink,) * len(faces),
        lettering=Lettering(strokes) if rng.random() < 0.5 else theme.lettering,
        finish="flat",
        empties="plate",
        gap=rng.choice((rng.uniform(0.015, 0.04), rng.uniform(0.03, 0.2))),
        radius=0,
        rim=0,
        digit_height=rng.uniform(0.3, 0.75),
        digits_offset=rng.choice(((0, 0), _anywhere(rng), (rng.choice((-0.5, 0.5)), 0))),
        large_digit_height=None,
    )


def _lookalike(rng: Random, theme: Theme) -> Theme:
    """One of the popular apps, but with the tiles' colours dealt at random."""
    page, board, empty = _colours(rng.choice(CLASSIC_GROUNDS))
    plain = replace(
        theme,
        page=rng.choice((page, page, theme.page)),
        board=board,
        faces=(empty, *theme.faces[1:]),
        finish=rng.choice(("flat", "flat", "flat", "glow", "shadow")),
        empties="plate",
        gap=rng.uniform(0.05, 0.16),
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
        faces[parting:] = [faces[parting - 1]] * (len(faces) - parting)
    elif kind < 0.34:
        faces[parting:] = rng.choice((faces[parting - 1 : -1], faces[parting + 1 :] + faces[-1:]))
    elif kind < 0.5:
        error = rng.uniform(1, 12)
        faces = [tuple(min(255, max(0, rng.gauss(level, error))) for level in face) for face in faces]
    grounds = _lookalike(rng, theme) if rng.random() < 0.8 else theme
    inks = with_original_colours(theme).inks if kind >= 0.34 and rng.random() < 0.7 else _inks(rng, tuple(faces))
    return replace(grounds, faces=(grounds.faces[0], *faces[1:]), inks=inks)


def with_plain_empties(rng: Random, theme: Theme) -> Theme:
    """White or grey empty cells, whatever the tiles and gaps are like, as a toolkit's labels and buttons are."""
    level = rng.choice((255, 255, 240, 211, rng.uniform(30, 250)))
    return replace(theme, faces=((level, level, level), *theme.faces[1:]), empties="plate")


def _between(rng: Random, ranges: dict[tuple[float, float], int]) -> float:
    return rng.uniform(*rng.choices(list(ranges), list(ranges.values()))[0])


def _anywhere(rng: Random) -> tuple[float, float]:
    return rng.uniform(-0.35, 0.35), rng.uniform(-0.35, 0.35)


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
