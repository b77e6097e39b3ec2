"""A table file for each game, holding only what differs from the defaults."""
