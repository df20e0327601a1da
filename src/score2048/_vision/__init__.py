"""From pixels to a board and the score on the screen. Images are 8-bit RGB arrays, height × width × 3."""
