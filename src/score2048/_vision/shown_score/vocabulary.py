"""The words that games put beside their numbers. The line reader is trained on them, the first five most of all."""

from score2048._vision.engines.alphabet import TROPHY

SCORE_WORDS = (
    *("Score", "Scores", "Points", "Pts", "Current", "Current score", "Your score", "Total score", "Final score"),
    *("Your score is", "Point", "Result", "Total", "Now", "Body", "Pont", "Résultat", "Ergebnis"),
    *("Punkte", "Punktzahl", "Punktestand", "Puntaje", "Puntos", "Puntuación", "Pontuação", "Pontos", "Placar"),
    *("Punteggio", "Punti", "Poeng", "Poäng", "Pisteet", "Punkty", "Wynik", "Skor", "Skóre", "Scor", "Puan"),
    *("Tulos", "Punten", "Punts", "Puncte", "Bodovi", "Rezultat", "Taškai", "Nilai", "Pontszám", "Điểm"),
    *("Счёт", "Счет", "Очки", "Рахунок", "Бали", "Резултат", "Результат", "Σκορ"),
    *("分数", "分數", "得分", "积分", "積分", "成绩", "当前得分", "当前分数", "本次得分"),
    *("점수", "스코어", "スコア", "得点"),
)
BEST_WORDS = (
    *("Best", "Best score", "High", "High score", "Highscore", "Hi score", "Highest", "Top", "Top score"),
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
    *("Previous", "Opponent", "Züge", "Zeit", "Coups", "Temps", "Movimientos", "Tiempo", "Mosse", "Ruchy"),
    *("Ход", "Ходы", "Время", "Цель", "步数", "时间", "目标"),
)
THOUSAND_WORDS = ("тыс", "тис", "Tsd", "tys", "mil")  # the number before one is not the whole of it
