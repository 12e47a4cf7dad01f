"""Events, keys, panels, and work in the background."""
