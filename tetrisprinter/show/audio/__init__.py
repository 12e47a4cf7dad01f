"""A timeline → samples, and the speaker that plays them."""
