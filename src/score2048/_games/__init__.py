"""Observations and decisions in, readings and games out. Nothing here knows of images or storage.

`listing.derive` is the way in. It has `replay` lay the `decisions` over each picture, and then hides what was removed
from the games that `grouping` finds. That splits `recordings`, folds `copies` and chains `moments` by the
`evidence`. `ranking`, `statistics`, `trend` and `news` say what the games come to.
"""
