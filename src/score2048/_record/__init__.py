"""A Reading and its parts, typed boards and corrections, and the forms in which records are written."""
