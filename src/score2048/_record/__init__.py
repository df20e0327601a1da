"""A `reading` is an `observation` and the user's `corrections`.

`record` lists its keys, `loading` and `old_records` take them back in, and `remarks` and `message` have its wording.
"""
