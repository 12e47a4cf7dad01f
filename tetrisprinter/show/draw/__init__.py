"""A scene → pixels, for the window and the video alike. It needs no display."""
