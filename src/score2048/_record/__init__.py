"""A `reading` is an `observation` and the user's `corrections`. Its record is for `writing` and `loading`."""
