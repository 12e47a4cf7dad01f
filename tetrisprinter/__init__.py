"""Tetris Printer prints a sprite by playing Tetris."""
