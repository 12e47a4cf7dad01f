"""Programs that make the data files which the planners read."""
