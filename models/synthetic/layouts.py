"""Where the text around a board stands: its counters in cards and lines, among logos, buttons and sentences."""

from __future__ import annotations

import math
from dataclasses import replace
from random import Random

from models.synthetic import wording
from models.synthetic.blocks import BEST, SCORE, Block, Text, column, extent, moved, row
from models.synthetic.counters import ICONS, Counter, any_word, pick_counters
from score2048._vision.engines.alphabet import fold
from score2048._vision.shown_score.vocabulary import BEST_WORDS, DECOY_WORDS, SCORE_WORDS

BOARD_SIDE = 600  # the board's top left corner is at the origin
SPECKS = (*ICONS * 2, "¤¤", "¤ ¤", "¤0", "▒0", "¤4", "¤ 0", "x", "+", *"0000114482", "11", "00", "81")  # misread icons
SIGNALS = ("¤", "¤ ¤", "¤¤", "5g", "4g", "lte", "56", "46", "50", "40", "36", "5", "4", "¤11", "{}", "{}k/s")
TITLES = ("2048", "2048", "2048 {w}", "{w} 2048", "game of 2048", "2048 ¤", "{speck} 2048", "{speck} {w} {w}", "4096")
SENTENCES = (
    *("Join the numbers and get to the {goal} tile¤", "Join the tiles, get to {goal}¤", "{w} {w} {w} {goal} {w}"),
    *("{w} {w} {goal}", "{w} {goal}", "{goal} {w}", "{goal} {w} {w} {w}", "{w} {goal} {w} {w}", "¤¤¤¤¤ {goal}¤"),
    *("How to play: use your arrow keys to move the tiles", "{w} {w} {w} {w} {w}", "{w} {w} {w}: {w} {w}"),
    *("{score} to beat: {n}", "{score} {w} {w}: {n}", "{w} my {score} of {n}", "{w} {w} {w} {score} {w} {n}"),
    *("I got {n}", "{w} {w} {n} {w} {w}", "{w} {n} {score} {w} {w}", "{decoy} {score}: {n}", "{w} {w} {w} {n}"),
    *(
        "{w} {w} {best} {score} {w} {w}",
        "{w} {best}",
        "{w} {w} {score} {w}",
        "{w} {w} {year} {w} {w} {w}",
        "¤ {year} {w}",
    ),
)


def pick_layout(rng: Random) -> tuple[Block, range]:
    """The texts, and the scores that the board could have."""
    (counters, plausible), texts = pick_counters(rng), []
    apart = [[counters.pop(rng.randrange(len(counters)))] for _ in counters[1:] if rng.random() < 0.25]
    is_bare = rng.random() < 0.4  # as in a terminal
    for group in filter(None, (counters, *apart)):
        block, kind = _arranged(rng, group), 0.5 if is_bare else rng.random()
        if kind < (0.15 if group[0][0] else 0.45):
            block, size = _in_a_bar(rng, block), rng.lognormvariate(-3.6, 0.35)
        else:
            block, size = _beside_a_logo(rng, block) if kind > 0.65 else block, rng.lognormvariate(-3.1, 0.4)
        _place(rng, texts, block, BOARD_SIDE * size, near=0.88)
    for _ in range(0 if is_bare else rng.choice((0, 1, 2, 3, 4, 6, 10))):
        _place(rng, texts, _clutter(rng, plausible), BOARD_SIDE * rng.lognormvariate(-3.5, 0.4), near=0.55)
    return texts + (_status_bar(rng, texts) if rng.random() < 0.35 else []), plausible


def _arranged(rng: Random, counters: list[Counter]) -> Block:
    """A block whose numbers are 1 high."""
    pitch = rng.uniform(0.62, 1.05)
    size = rng.choice((1, rng.uniform(0.4, 1), rng.uniform(0.5, 0.8), rng.uniform(0.8, 1.4)))
    counters = [(label and replace(label, height=size, pitch=pitch), replace(n, pitch=pitch)) for label, n in counters]
    if [number.role for _, number in counters] == [SCORE, BEST] and rng.random() < 0.2:
        return _with_slash(rng, *counters)
    align, is_stacked = rng.choice((0.5, 0.5, 0.5, 0, 1)), rng.random() < 0.55
    leading = rng.uniform(0.25, rng.choice((0.9, 2))) * is_stacked
    cards = _cards(rng, counters, align, leading) if is_stacked else _lines(rng, counters)
    emphasis = rng.choice((1, rng.uniform(1.1, 2.8)))  # of a score that has no label
    cards = [moved(card, scale=emphasis) if [text.role for text in card] == [SCORE] else card for card in cards]
    if rng.random() < (0.2 if is_stacked else 0.5):
        return column(cards, align if is_stacked else rng.choice((0, 0, 0.5, 1)), rng.uniform(0.5, 1.8) + leading)
    touching = rng.uniform(0, 0.4) if is_stacked else rng.uniform(0.4, 1)
    return row(cards, rng.choices((touching, rng.uniform(0.8, 4), rng.uniform(3, 14)), (20, 60, 20))[0])


def _cards(rng: Random, counters: list[Counter], align: float, leading: float) -> list[Block]:
    """Each label over or under its number. In a narrow card, either may wrap."""
    is_under, room = rng.random() < 0.12, rng.randint(2, 5) if rng.random() < 0.1 else math.inf
    indent, cards = rng.uniform(2, 8) * (rng.random() < 0.06), []
    for label, number in counters:
        digits = _wrapped(rng, [number], room, align)
        head = [label] if label else []
        if label and len(words := label.words.split()) == 2 and rng.random() < 0.12:
            rows = [[replace(label, words=words[0], role=None)], [replace(label, words=words[1])]]
            head = column(rows, align, 0.4 * label.height)
        parts = [head, moved(digits, indent)] if head else [digits]
        cards.append(column(parts[::-1] if is_under else parts, 0 if indent else align, leading))
    return cards


def _wrapped(rng: Random, line: Block, room: float, align: float) -> Block:
    """The line, whose last text is a number, with the digits beyond `room` on a second line."""
    *before, number = line
    if not (room < len(number.words) <= 2 * room and number.words.isdigit()):
        return line
    upper = replace(number, words=number.words[:room], wrapped=number.words[room:])
    lower = Text(upper.wrapped, pitch=number.pitch)
    return column([[*before, upper], [lower]], align, rng.uniform(0.25, 1.2))


def _lines(rng: Random, counters: list[Counter]) -> list[Block]:
    """Each label before its number, as in "Score: 512", or after it, as in "512 points scored"."""
    colon, are_after, is_level = rng.choice((":", ":", " :", "")), rng.random() < 0.1, rng.random() < 0.7
    gap = rng.choices((rng.uniform(0, 0.7), rng.uniform(0.7, 3), rng.uniform(3, 22)), (73, 17, 10))[0]
    lines = []
    for label, number in counters:
        if not label:
            lines.append([number])
            continue
        label = replace(label, height=1) if is_level else replace(label, y=(1 - label.height) / 2)
        if are_after or (not number.role and rng.random() < 0.2):
            more = [[replace(label, words=any_word(rng), role=None)] for _ in range(rng.choice((0, 0, 0, 1, 2)))]
            lines.append(row([[number], [label], *more], 0.4))
        else:
            sign = colon * (len(label.words) > 1)
            space = gap if number.role else min(gap, 4)  # no word far from a number names it, unless it is a known one
            line = row([[replace(label, words=label.words + sign)], [number]], max(space, 0.4 * (not sign)))
            if rng.random() < 0.08:
                line = _wrapped(rng, line, len(number.words) - rng.choice((1, 1, 2)), rng.choice((0, 0.5, 1)))
            elif rng.random() < 0.22:
                line = row([line, _status(rng)], rng.uniform(0.4, 1.5))
            lines.append(line)
    return lines


def _status(rng: Random) -> Block:
    """The next item of a status line."""
    count, name = rng.randrange(10 ** rng.randint(1, 3)), fold(wording.label(rng, DECOY_WORDS))
    items = (f"{count % 24}:{rng.randrange(60):02}", f"{count % 100}%", f"{count} {name}", f"{count} {name}")
    return [Text(rng.choice(items))]


def _with_slash(rng: Random, score: Counter, best: Counter) -> Block:
    """As in "Score: 512/2040" and "Score / Best: 512 / 2040"."""
    gap, slash = rng.choice((0, 0.4)), [Text("/")]
    numbers = row([[score[1]], slash, [best[1]]], gap)
    if not score[0]:
        return numbers
    head = [replace(score[0], height=1)]
    if best[0] and rng.random() < 0.5:
        head = row([head, slash, [replace(best[0], height=1)]], gap)
    if rng.random() < 0.3:
        return column([moved(head, scale=score[0].height), numbers], rng.choice((0, 0.5)), 0.5)
    return row([row([head, [Text(":")]], 0) if rng.random() < 0.7 else head, numbers], 0.4)


def _beside_a_logo(rng: Random, block: Block) -> Block:
    logo = [Text("2048" if rng.random() < 0.75 else _caption(rng), height=rng.uniform(0.8, 3))]
    if rng.random() < 0.25:
        return column([logo, block], rng.choice((0, 0.5)), rng.uniform(0.6, 3))
    logo = moved(logo, y=(extent(block)[1] - logo[0].height) * rng.random())
    return row([logo, block] if rng.random() < 0.9 else [block, logo], rng.uniform(0.8, 7))


def _in_a_bar(rng: Random, block: Block) -> Block:
    """In one row with a title, buttons and icons."""
    for _ in range(rng.randint(1, 4)):
        is_icon = rng.random() < 0.4
        item = [Text(rng.choice(ICONS) if is_icon else _caption(rng), height=rng.uniform(0.9, 1.5 if is_icon else 1.1))]
        block = row(rng.sample([block, item], 2), rng.uniform(0.6, 5) if is_icon else rng.uniform(3, 14))
    return block


def _caption(rng: Random) -> str:
    """A title, or the words on a button."""
    title = rng.choice(TITLES).format(w=any_word(rng), speck=rng.choice(SPECKS))
    return rng.choice((title, title, fold(rng.choice(wording.PHRASES)), any_word(rng), "new game"))


def _status_bar(rng: Random, texts: Block) -> Block:
    """A phone's top line, over all the rest. Its network and its icons are often read as numbers."""
    clock, charge = f"{rng.randrange(24)}:{rng.randrange(60):02}", f"{rng.randint(1, 100)}{rng.choice('%%%¤ ')}".strip()
    signs = [[Text(rng.choice(SIGNALS).format(rng.randrange(200)))] for _ in range(rng.randrange(3))]
    left, right = [Text(clock)], row([*signs, [Text(charge)]], rng.uniform(0.3, 1))
    scale = BOARD_SIDE * rng.lognormvariate(-3.65, 0.2)
    room = max(1, BOARD_SIDE / scale - extent(left)[0] - extent(right)[0])
    bar = row([left, right], room) if rng.random() < 0.75 else row([right, left], rng.uniform(0.4, 2))
    top = min([0, *(text.y for text in texts)]) - scale * (2 + rng.expovariate(0.25))
    return moved(bar, BOARD_SIDE - extent(bar)[0] * scale, top, scale)


def _clutter(rng: Random, plausible: range) -> Block:
    kind = rng.random()
    if kind < 0.33:
        specks = [[Text(rng.choice(SPECKS), height=rng.uniform(0.5, 2.5))] for _ in range(rng.randint(1, 3))]
        return row(specks, rng.uniform(1, 6))
    if kind < 0.53:
        return [Text(_caption(rng))]
    if kind < 0.58:
        return [Text(rng.choice(("+{}", "{}", "v1.{}", "{}x4")).format(rng.randint(2, 64)), height=0.8)]
    return _sentence(rng, plausible)


def _sentence(rng: Random, plausible: range) -> Block:
    near = rng.choice(plausible)
    kinds = {"score": SCORE_WORDS, "best": BEST_WORDS[:5], "decoy": DECOY_WORDS}
    fillings = {name: wording.label(rng, words) for name, words in kinds.items()} | {
        "goal": rng.choice((2048, 2048, 2048, 2 ** round(math.log2(max(near, 512))))),
        "year": rng.randint(2014, 2030),
        "n": rng.choice((near, rng.randrange(10), rng.randrange(50_000))),
    }
    words = [[Text(fold(part.format(w=any_word(rng), **fillings)))] for part in rng.choice(SENTENCES).split()]
    length, space = rng.choice((4, 6, 12)), rng.uniform(0.3, 0.55)
    lines = [row(words[at : at + length], space) for at in range(0, len(words), length)]
    return column(lines, rng.choice((0, 0.5)), rng.uniform(0.6, 1.2))


def _place(rng: Random, texts: Block, block: Block, scale: float, near: float) -> None:
    """Add the block where there is room: with the chance `near`, over or under the board, and else anywhere."""
    (width, height), across, down = (side * scale for side in extent(block)), 2 * scale, 0.7 * scale
    taken = [(t.x - across, t.y - down, t.right + across, t.y + t.height + down) for t in texts]
    taken.append((0, 0, BOARD_SIDE, BOARD_SIDE))
    for _ in range(8):
        if rng.random() < near:
            x = rng.choice((0, 0.5, 1, rng.random())) * (BOARD_SIDE - width) + rng.gauss(0, 0.05 * BOARD_SIDE)
            gap = BOARD_SIDE * (0.01 + rng.expovariate(5))
            y = -gap - height if rng.random() < 0.85 else BOARD_SIDE + gap
        else:
            x, y = BOARD_SIDE * rng.gauss(0.5, 1.1) - width / 2, BOARD_SIDE * rng.gauss(0, 0.65)
        if not any(x0 < x + width and x < x1 and y0 < y + height and y < y1 for x0, y0, x1, y1 in taken):
            texts += moved(block, x, y, scale)
            return
