"""What runs in the background: planning, previews and recording."""
