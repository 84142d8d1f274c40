"""A match's board, and what the keypad's script is told with it."""
