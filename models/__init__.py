"""The shipped weights and the code that makes them."""
