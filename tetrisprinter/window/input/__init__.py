"""Keys, drops, the clipboard and the file dialog."""
