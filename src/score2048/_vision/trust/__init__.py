"""What speaks against a grid that was read: it is no board, it may be larger, or part of it is hidden."""
