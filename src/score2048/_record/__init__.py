"""A `reading` is an `observation` and the user's `corrections`.

`shown` and `scored` derive its attributes, `record` lists its keys, `loading` and `old_records` take them back in, and
`remarks` and `message` have its wording.
"""
