"""Frames in, settled positions out.

`rests` chooses the frames to read, and `positions` keeps the boards that really occurred. `recording` makes one record
of those positions.
"""
