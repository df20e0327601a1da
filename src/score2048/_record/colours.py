"""The original game's colours, in which every board is drawn."""

BOARD = "#bbada0"

_DARK_INK = "#776e65"
_LIGHT_INK = "#f9f6f2"
_ABOVE_2048 = "#3c3a32"
_UNKNOWN = "#ffffff"
_TILES = {
    0: "#cdc1b4",
    2: "#eee4da",
    4: "#ede0c8",
    8: "#f2b179",
    16: "#f59563",
    32: "#f67c5f",
    64: "#f65e3b",
    128: "#edcf72",
    256: "#edcc61",
    512: "#edc850",
    1024: "#edc53f",
    2048: "#edc22e",
}
# For terminals with 256 colours, where plain rounding would turn the beiges pink.
NEAREST_OF_256 = {BOARD: 246, _TILES[0]: 250, _TILES[2]: 255, _TILES[4]: 223}


def tile_colours(value: int | None) -> tuple[str, str]:
    """The background and text colour of a tile. 0 is an empty cell, None a cell with no guess."""
    if value is None:
        return _UNKNOWN, _DARK_INK
    return _TILES.get(value, _ABOVE_2048), _DARK_INK if value <= 4 else _LIGHT_INK
