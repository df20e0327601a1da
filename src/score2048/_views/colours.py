from score2048._record.colours import BOARD as BOARD
from score2048._record.colours import tile_colours as tile_colours
