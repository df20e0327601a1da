"""The words that games put beside their numbers. The line reader is trained on them, the first five most of all."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import lru_cache

from score2048._vision.engines.alphabet import TROPHY, fold

SCORE_WORDS = (
    *("Score", "Scores", "Points", "Pts", "Current", "Current score", "Your score", "Total score", "Final score"),
    *("Your score is", "Point", "Result", "Total", "Now", "Body", "Pont", "Résultat", "Ergebnis"),
    *("Your current score", "My score", "Game score", "Player score"),
    *("Punkte", "Punktzahl", "Punktestand", "Puntaje", "Puntos", "Puntuación", "Pontuação", "Pontos", "Placar"),
    *("Punteggio", "Punti", "Poeng", "Poäng", "Pisteet", "Punkty", "Wynik", "Skor", "Skóre", "Scor", "Puan"),
    *("Tulos", "Punten", "Punts", "Puncte", "Bodovi", "Rezultat", "Taškai", "Nilai", "Pontszám", "Điểm"),
    *("Stig", "Punktid", "Točke", "Poin", "Markah", "Iskor", "Alama", "Marcador", "Puntuació", "Poena", "Ұпай"),
    *("Счёт", "Счет", "Очки", "Рахунок", "Бали", "Резултат", "Результат", "Σκορ"),
    *("分数", "分數", "得分", "积分", "積分", "成绩", "当前得分", "当前分数", "本次得分"),
    *("점수", "스코어", "スコア", "得点"),
)
BEST_WORDS = (
    *("Best", "Best score", "High", "High score", "Highscore", "Hi score", "Highest", "Top", "Top score", "Hi"),
    *("Max score", "Record", "Rekord", "Recorde", "Récord", "Höchstpunktzahl", "Bester", "Bestwert", "Meilleur"),
    *("Meilleur score", "Mejor", "Melhor", "Migliore", "Najlepsze", "Najlepszy", "Yüksek skor", "En iyi"),
    *("Terbaik", "Paras", "Ennätys", "Beste", "Bästa", "Bedste", "Nejlepší", "Legjobb", "Rekor", "Cao nhất"),
    *("Рекорд", "Лучший", "Лучший счет", "Найкращий", "Ρεκόρ"),
    *("最高", "最高分", "最高记录", "最佳", "历史最高", "记录", "최고", "최고 점수", "ベスト", "ハイスコア", TROPHY),
)
# Labels of numbers that are neither.
DECOY_WORDS = (
    *("Moves", "Move", "Steps", "Turn", "Turns", "Time", "Timer", "Goal", "Target", "Objective", "Level", "Rank"),
    *("Undo", "Coins", "Tile", "Max tile", "Best tile", "Highest tile", "Size", "Rows", "Columns", "Depth", "Speed"),
    *("Round", "Games", "Seed", "FPS", "Store", "Shop", "Hint", "Hints", "Gems", "Avg", "Average", "Last"),
    *("Team", "Rival", "Friend"),
    *("Previous", "Opponent", "Züge", "Zeit", "Coups", "Temps", "Movimientos", "Tiempo", "Mosse", "Ruchy"),
    *("Ход", "Ходы", "Время", "Цель", "步数", "时间", "目标"),
)
THOUSAND_WORDS = ("тыс", "тис", "Tsd", "tys", "mil")  # the number before one is not the whole of it


MIN_LIKENESS = 0.7  # a little more than one wrong letter in "score"
MIN_GUESSED_LETTERS = 4  # shorter words resemble too much else


class Meaning(Enum):
    SCORE = auto()
    BEST = auto()
    DECOY = auto()
    UNKNOWN = auto()


def squeezed(text: str) -> str:
    """Readers often lose spaces and punctuation, so words are compared without them."""
    return re.sub(r"[ .,:/%']", "", text)


MEANINGS = {
    squeezed(fold(word)): meaning
    for words, meaning in ((SCORE_WORDS, Meaning.SCORE), (BEST_WORDS, Meaning.BEST), (DECOY_WORDS, Meaning.DECOY))
    for word in words
}
_LETTERS_OF = {word: set(word) for word in MEANINGS if len(word) >= MIN_GUESSED_LETTERS}


@lru_cache(maxsize=4096)
def meaning_of(word: str) -> tuple[Meaning, float]:
    """The meaning of the most similar known word, and their likeness from 0 to 1."""
    word = squeezed(word)
    if word in MEANINGS:
        return MEANINGS[word], 1
    if any(ord(character) > 0x2E80 for character in word):  # these scripts set no spaces between words
        found = {meaning for known, meaning in MEANINGS.items() if known in word and not known.isascii()}
        # The score's word counts least, because "highest score" contains it.
        return max(found, key=lambda meaning: meaning.value, default=Meaning.UNKNOWN), MIN_LIKENESS
    letters = set(word)
    near = (known for known, its in _LETTERS_OF.items() if abs(len(known) - len(word)) < 3 and len(letters ^ its) < 4)
    likeness, known = max(((SequenceMatcher(None, known, word).ratio(), known) for known in near), default=(0, ""))
    return (MEANINGS[known], likeness) if likeness >= MIN_LIKENESS else (Meaning.UNKNOWN, 0)
