"""The numbers, labels and other words found on a game's screen."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from random import Random

from models.synthetic.fonts import characters_of, fonts_in
from score2048._vision.engines.alphabet import BREAK, TROPHY
from score2048._vision.shown_score.vocabulary import BEST_WORDS, DECOY_WORDS, SCORE_WORDS

TROPHY_ICONS = "\uf091\uea23"  # Font Awesome's and Material's
PHRASES = (
    *("New Game", "Restart", "Undo", "Menu", "Reset", "Play", "Settings", "How to play", "2048", "2048 Game"),
    *("Join the numbers", "get to the 2048 tile", "Leaderboard", "4x4", "Новая игра", "重新开始", "新游戏", "새 게임"),
)
ENDINGS = ("Game over!", "You win!", "GAME OVER", "You lose", "Игра окончена", "游戏结束", "Congratulations", "Paused")
BUTTONS = ("Try again", "Keep going", "Continue", "New Game", "OK", "Restart", "再来一局")


@cache
def _dictionary() -> list[str]:
    words = Path("/usr/share/dict/words").read_text("utf-8").split()
    return [word for word in words if word.isascii() and word.isalpha() and len(word) < 10]


@cache
def _icons() -> list[str]:
    codes = {code for font in fonts_in("icons") for code in characters_of(font.path)}
    return [chr(code) for code in sorted(codes) if 0xE000 <= code < 0xF300 and chr(code) not in TROPHY_ICONS]


def icon(rng: Random) -> str:
    return rng.choice(_icons())


def word(rng: Random) -> str:
    kind = rng.random()
    if kind < 0.08:
        return "".join(rng.choices("абвгдежзийклмнопрстуфхцчшщыьэюя", k=rng.randint(3, 8)))
    if kind < 0.16:
        first = rng.choice((0x4E00, 0xAC00))  # Chinese or Korean
        return "".join(chr(first + rng.randrange(1500)) for _ in range(rng.randint(1, 4)))
    return rng.choice(_dictionary())


def cased(rng: Random, text: str) -> str:
    return rng.choices((text, text.upper(), text.title(), text.lower()), (4, 4, 1, 1))[0]


def label(rng: Random, words: tuple[str, ...] | None = None) -> str:
    """One of `words`, most often the English ones at their head."""
    words = words or rng.choices((SCORE_WORDS, BEST_WORDS, DECOY_WORDS), (4, 4, 2))[0]
    text = rng.choice(rng.choice((words[:1], words[:5], words, words, words)))
    return rng.choice(TROPHY_ICONS) if text == TROPHY else cased(rng, text)


def grouped(rng: Random, value: int) -> str:
    return f"{value:,}".replace(",", rng.choices(("", ",", ".", " ", "'"), (70, 14, 8, 7, 1))[0])


def number(rng: Random) -> str:
    """Digits are random, so that the reader learns nothing about which scores are likely."""
    digits = rng.choices(range(1, 8), (10, 10, 20, 25, 22, 9, 4))[0]
    value = rng.randrange(10 ** (digits - 1), 10**digits)
    if rng.random() < 0.18:  # runs of one digit are where CTC slips
        text = str(value)
        place = rng.randrange(digits)
        value = int(text[:place] + rng.choice((text[place], "1", "0")) * 2 + text[place + 2 :])
    forms = {
        grouped(rng, value): 78,
        "0": 4,
        f"{value:0{rng.randint(4, 8)}}": 4,
        f"{rng.randrange(1, 200)}{rng.choice('..,')}{rng.randrange(10)}{rng.choice('kkKKM')}": 5,
        f"{rng.randrange(1, 999)}{rng.choice('kK')}": 1,
        f"{rng.randrange(24):{rng.choice(('', '02'))}}:{rng.randrange(60):02}": 6,
        f"{rng.randrange(101)}%": 2,
        f"+{value % 1000}": 2,
        f"{value % 100}/{rng.randrange(100)}": 1,
    }
    return rng.choices(list(forms), list(forms.values()))[0]


def any_line(rng: Random) -> str:
    kind = rng.random()
    if kind < 0.3:
        return number(rng)
    if kind < 0.55:
        return label(rng) + rng.choice((": ", ": ", " ", ":", " : ")) + number(rng)
    if kind < 0.57:
        return f"{number(rng)} {rng.choice((icon(rng), f'{label(rng)}: {number(rng)}'))}"
    if kind < 0.61:
        return f"{number(rng)} {label(rng)}"
    if kind < 0.7:
        return cased(rng, rng.choice(PHRASES))
    if kind < 0.76:
        return f"{rng.choice((icon(rng), rng.choice(TROPHY_ICONS)))} {rng.choice(('', number(rng)))}".strip()
    if kind < 0.87:
        return _with_signs(rng)
    return cased(rng, " ".join(word(rng) for _ in range(rng.randint(1, 2))))


def _with_signs(rng: Random) -> str:
    """A sign that the reader has never seen passes for the nearest digit, as "$" does for 5 and "|" for 1."""
    name, value, sign = label(rng), number(rng), rng.choice("$$>#*·-|")
    return rng.choice(
        (
            f"{sign} {name}",
            f"{sign} {name}: {value}",
            f"{value} {rng.choice('||·-')}",
            f"{value} {rng.choice('||·-')} {name}",
            f"{name}{rng.choice((' = ', '='))}{value}",
            rng.choice(("[{}]", "[ {} ]", "({})", "{}!", "{}?")).format(rng.choice((name, value))),
        )
    )


def transcript(text: str) -> str:
    text = text.replace("=", ":").replace(" |", BREAK).replace("| ", BREAK)
    return text.translate(dict.fromkeys(map(ord, TROPHY_ICONS), TROPHY))
