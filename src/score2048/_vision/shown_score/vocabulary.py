"""The words that games put beside their numbers."""

from score2048._vision.engines.alphabet import TROPHY

SCORE_WORDS = (
    *("Score", "Scores", "Points", "Pts", "Current", "Current score", "Your score", "Total score", "Final score"),
    *("Punkte", "Punktzahl", "Punktestand", "Puntaje", "Puntos", "Puntuación", "Pontuação", "Pontos", "Placar"),
    *("Punteggio", "Punti", "Poeng", "Poäng", "Pisteet", "Punkty", "Wynik", "Skor", "Skóre", "Scor", "Puan"),
    *("Pontszám", "Điểm", "Счёт", "Счет", "Очки", "Рахунок", "Резултат", "Результат", "Σκορ"),
    *("分数", "分數", "得分", "积分", "積分", "成绩", "当前得分", "当前分数", "점수", "스코어", "スコア", "得点"),
)
BEST_WORDS = (
    *("Best", "Best score", "High", "High score", "Highscore", "Hi score", "Highest", "Top", "Top score"),
    *("Max score", "Record", "Rekord", "Recorde", "Récord", "Höchstpunktzahl", "Bester", "Bestwert", "Meilleur"),
    *("Meilleur score", "Mejor", "Melhor", "Migliore", "Najlepsze", "Najlepszy", "Yüksek skor", "En iyi"),
    *("Terbaik", "Рекорд", "Лучший", "Лучший счет", "Найкращий", "Ρεκόρ"),
    *("最高", "最高分", "最高记录", "最佳", "历史最高", "记录", "최고", "최고 점수", "ベスト", "ハイスコア", TROPHY),
)
# Labels of numbers that are neither.
DECOY_WORDS = (
    *("Moves", "Move", "Steps", "Turn", "Turns", "Time", "Timer", "Goal", "Target", "Objective", "Level", "Rank"),
    *("Undo", "Coins", "Tile", "Max tile", "Best tile", "Highest tile", "Size", "Rows", "Columns", "Depth", "Speed"),
    *("Round", "Games", "Seed", "FPS", "Züge", "Zeit", "Coups", "Temps", "Movimientos", "Tiempo", "Mosse", "Ruchy"),
    *("Ход", "Ходы", "Время", "Цель", "步数", "时间", "目标"),
)

# The words above are also drawn in training. Those below need only the letters that the reader has learned from them.
RARER_SCORE_WORDS = ("Tulos", "Punten", "Punts", "Puncte", "Bodovi", "Rezultat", "Taškai", "Nilai", "Бали", "本次得分")
RARER_BEST_WORDS = ("Paras", "Ennätys", "Beste", "Bästa", "Bedste", "Nejlepší", "Legjobb", "Rekor", "Cao nhất")
RARER_DECOY_WORDS = ("Store", "Shop", "Hint", "Hints", "Gems", "Avg", "Average", "Last", "Previous", "Opponent")
THOUSAND_WORDS = ("тыс", "тис", "Tsd", "tys", "mil")  # the number before one is not the whole of it
