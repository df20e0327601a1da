"""Which readings show the same game. Nothing here knows of images.

`grouping` splits `recordings` into their games, folds `copies` into positions, and chains those as `moments`.
"""
