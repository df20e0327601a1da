"""Which readings show the same game. Nothing here knows of images."""
