"""Read a screenshot of 2048 and compare the score its board implies with the score it shows."""
