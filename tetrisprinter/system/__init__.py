"""Files, the console, errors and progress. It knows nothing of Tetris."""
