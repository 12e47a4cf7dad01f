"""A file → frames: formats, color profiles and timing."""
